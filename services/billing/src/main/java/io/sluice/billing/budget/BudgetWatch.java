package io.sluice.billing.budget;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.Alert;
import io.sluice.contracts.Alerts;
import io.sluice.contracts.Change;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Plan;
import io.sluice.contracts.Topic;
import io.sluice.kit.Kit;
import io.sluice.kit.Loops;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.db.Sql;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells of budgets that reach a threshold, and plans to hold the new jobs of those that are exhausted and enforced. */
@Startup
@Singleton
class BudgetWatch {
    private static final Duration REPEAT = Duration.ofMinutes(1);

    /** It works for a tenth of the time at most. */
    private static final int PAUSES_A_PASS = 9;

    private record Place(String cluster, String account) {}

    private final Kit.Service service;
    private final Standings standings;
    private final Clusters clusters;
    private final Site site;
    private final Tariffs tariffs;
    private final Loops.Loop loop;
    private Instant repeatAt = Instant.MIN;
    private volatile Instant restUntil = Instant.MIN;

    BudgetWatch(Kit kit, Standings standings, Clusters clusters, Site site, Tariffs tariffs, Loops loops) {
        this.service = kit.service("billing");
        this.standings = standings;
        this.clusters = clusters;
        this.site = site;
        this.tariffs = tariffs;
        this.loop = loops.start("Watching budgets", Duration.ofSeconds(2), this::pass);
    }

    void budgetChanged() {
        restUntil = Instant.MIN;
        loop.wake();
    }

    private void pass() {
        Instant began = Instant.now();
        if (began.isBefore(restUntil)) {
            return;
        }
        service.database().run(sql -> {
            sql.execute("select pg_advisory_xact_lock(hashtext('billing.budgets'))");
            int today = tariffs.today();
            List<Standing> current = standings.of(Budget.all(sql).stream()
                    .filter(budget -> budget.fromDay() <= today && today < budget.toDay())
                    .toList());
            tell(sql, current);
            enforce(sql, current, began.isAfter(repeatAt));
        });
        repeatAt = began.isAfter(repeatAt) ? began.plus(REPEAT) : repeatAt;
        restUntil = Instant.now().plus(Duration.between(began, Instant.now()).multipliedBy(PAUSES_A_PASS));
    }

    private void tell(Sql sql, List<Standing> current) {
        Map<Long, Integer> told =
                sql
                        .list("select id, told from billing.budget", row -> Map.entry(row.getLong(1), row.getInt(2)))
                        .stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        for (Standing standing : current) {
            int before = told.getOrDefault(standing.id(), 0);
            if (standing.reached() != before) {
                sql.execute("update billing.budget set told = ? where id = ?", standing.reached(), standing.id());
            }
            if (standing.reached() > before) {
                List<String> people = clusters.all(ClusterFact.Coordinators.class).stream()
                        .filter(cluster ->
                                standing.cluster() == null || cluster.cluster().equals(standing.cluster()))
                        .flatMap(cluster ->
                                cluster.usersByAccount().getOrDefault(standing.account(), List.of()).stream())
                        .distinct()
                        .toList();
                service.outbox()
                        .add(
                                sql,
                                Topic.ALERTS,
                                0,
                                new Alerts((people.isEmpty() ? List.of("") : people)
                                        .stream()
                                                .map(user -> alert(standing, user))
                                                .toList()));
            }
        }
    }

    private static Alert alert(Standing standing, String user) {
        boolean exhausted = standing.state().equals(Standing.EXHAUSTED);
        String account = standing.account();
        return new Alert(
                String.join(
                        "/",
                        "budget",
                        Long.toString(standing.id()),
                        standing.amount().toPlainString(),
                        Integer.toString(standing.reached()),
                        user),
                "budget",
                requireNonNullElse(standing.cluster(), ""),
                exhausted ? Alert.Severity.URGENT : Alert.Severity.WARNING,
                Alert.State.ONCE,
                Instant.now().getEpochSecond(),
                false,
                new Alert.Words(
                        "Budgets running out",
                        account,
                        "The budget of " + account
                                + (exhausted ? " is exhausted" : " is " + standing.reached() + " % used"),
                        standing.used().setScale(2, RoundingMode.HALF_UP) + " of "
                                + standing.amount().toPlainString() + " " + standing.unit() + " are used, for "
                                + standing.from() + " to " + standing.to().minusDays(1) + "."
                                + (standing.runsOutOn() == null
                                        ? ""
                                        : " At this pace it runs out on " + standing.runsOutOn() + ".")
                                + (standing.enforced()
                                        ? " Once it is exhausted, new jobs are held; running ones finish."
                                        : ""),
                        "",
                        "Ask for more in time. It is raised with: sluice budgets set " + standing.id()),
                new Alert.Whose(user, account, "", ""),
                "/budgets");
    }

    /** Publishes what is wanted, when that changes and every minute; the collector knows what Slurm has. */
    private void enforce(Sql sql, List<Standing> current, boolean repeats) {
        Map<Place, Long> exhausted = new HashMap<>();
        current.stream()
                .filter(one -> one.enforced() && one.state().equals(Standing.EXHAUSTED))
                .forEach(one -> clusters.having(one.account()).stream()
                        .filter(cluster -> (one.cluster() == null || cluster.equals(one.cluster()))
                                && site.cluster(cluster)
                                        .filter(Site.Cluster::isFollowed)
                                        .isPresent())
                        .forEach(cluster -> exhausted.putIfAbsent(new Place(cluster, one.account()), one.id())));
        sql.execute("delete from billing.hold where not wanted and since < now() - interval '7 days'");
        Map<Place, Boolean> before = new HashMap<>();
        sql.stream(
                "select cluster, account, wanted from billing.hold",
                row -> Map.entry(new Place(row.getString(1), row.getString(2)), row.getBoolean(3)),
                hold -> before.put(hold.getKey(), hold.getValue()));
        Stream.concat(exhausted.keySet().stream(), before.keySet().stream())
                .distinct()
                .forEach(place -> {
                    Long budget = exhausted.get(place);
                    boolean wanted = budget != null;
                    if (repeats || wanted != before.getOrDefault(place, false)) {
                        sql.execute(
                                "insert into billing.hold as old values (?, ?, ?) on conflict (cluster, account) do update set wanted = excluded.wanted, since = now() where old.wanted <> excluded.wanted",
                                place.cluster(),
                                place.account(),
                                wanted);
                        service.outbox()
                                .add(
                                        sql,
                                        Topic.PLANS,
                                        0,
                                        Plan.now(
                                                place.cluster(),
                                                Plan.Source.BUDGET,
                                                place.account(),
                                                "",
                                                List.of(Change.of(
                                                        wanted ? Change.Kind.HOLD_JOBS : Change.Kind.RELEASE_JOBS,
                                                        place.account(),
                                                        "",
                                                        "")),
                                                wanted ? List.of("budget " + budget + " is exhausted") : List.of()));
                    }
                });
    }
}
