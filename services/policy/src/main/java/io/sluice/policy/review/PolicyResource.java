package io.sluice.policy.review;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Role;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Announces;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Selection;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.db.Where;
import io.sluice.policy.SiteRules;
import io.sluice.policy.history.RunFollower;
import io.sluice.policy.history.Tallies;
import io.sluice.rules.Entry;
import io.sluice.rules.RuleType;
import io.sluice.rules.Rulebook;
import io.sluice.rules.Tally;
import io.sluice.site.Section;
import io.sluice.site.Site;
import io.sluice.site.SiteException;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.io.StringReader;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/policy")
@RolesAllowed(Role.ADMIN)
public class PolicyResource {
    private static final int MAX_YAML = 1 << 20;

    /**
     * One rule.
     *
     * @param state off; on, if it has judged something or has had nothing to judge; or unable, if it has lacked its data for all
     * @param judged runs, nodes and file systems
     * @param unable those for which it lacks data
     * @param settings of each of its entries
     */
    public record RuleRow(
            String rule,
            String title,
            String state,
            long judged,
            long unable,
            List<String> lacks,
            List<Map<String, String>> settings) {}

    public record RulesTotal(long on, long unable, long off) {}

    /**
     * Rules to try.
     *
     * @param policy what stands under 'policy' in a site's file; the site's own unless given
     * @param rule the only one to show, which is turned on
     * @param set its changed settings, each as "key: value"
     */
    public record TrialRequest(
            @Nullable String policy,
            @Nullable String rule,
            @Nullable List<String> set) {}

    /** Its people are those who would be flagged at all. */
    public record TrialTotal(long people, long runs, long runsToday, long now) {}

    private final Site site;
    private final SiteRules rules;
    private final RunFollower runs;
    private final Trial trial;
    private final Scopes scopes;
    private final Clusters clusters;

    PolicyResource(Site site, SiteRules rules, RunFollower runs, Trial trial, Scopes scopes, Clusters clusters) {
        this.site = site;
        this.rules = rules;
        this.runs = runs;
        this.trial = trial;
        this.scopes = scopes;
        this.clusters = clusters;
    }

    @GET
    @Operation(summary = "Each rule with its settings, and whether it has the data to judge")
    public Report<RuleRow, RulesTotal> rules(@QueryParam("cluster") @Nullable String cluster) {
        Map<String, Map<String, Long>> tallies = runs.read(sql -> Tallies.read(sql, cluster));
        List<RuleRow> rows = rules.book().pages().stream()
                .map(page -> row(page, cluster, tallies.getOrDefault(page.type().name(), Map.of())))
                .toList();
        ToLongFunction<String> count =
                state -> rows.stream().filter(row -> row.state().equals(state)).count();
        return new Report<>(
                rows, new RulesTotal(count.applyAsLong("on"), count.applyAsLong("unable"), count.applyAsLong("off")));
    }

    @POST
    @Announces({})
    @Path("trials")
    @Operation(summary = "Whom changed rules would flag, over history and now. Nothing is stored or sent")
    public Report<Trial.Flagged, TrialTotal> tryRules(@BeanParam Filter filter, @Nullable TrialRequest request) {
        TrialRequest asked = requireNonNullElse(request, new TrialRequest(null, null, null));
        Predicate<RuleType> isTried =
                type -> asked.rule() == null || type.name().equals(asked.rule());
        Where ended = filter.where(scopes.forRuns(), clusters)
                .and("at >= ? and at < ?", filter.fromSecond(site.timezone()), filter.toSecond(site.timezone()));
        boolean asksOfNow = Instant.now().getEpochSecond() < filter.toSecond(site.timezone());
        Selection.Sieve chosen = filter.sieve(clusters);
        Tally tally = new Tally();
        List<Trial.Flagged> rows = trial.of(
                book(asked),
                isTried,
                ended,
                subject -> asksOfNow
                        && chosen.passes(
                                subject.cluster(),
                                subject.account(),
                                subject.user(),
                                subject.partition(),
                                subject.qos()),
                tally);
        return new Report<>(
                        rows,
                        new TrialTotal(
                                rows.stream()
                                        .filter(row -> row.user() != null && row.runs() + row.now() > 0)
                                        .map(Trial.Flagged::user)
                                        .distinct()
                                        .count(),
                                rows.stream().mapToLong(Trial.Flagged::runs).sum(),
                                rows.stream()
                                        .mapToLong(Trial.Flagged::runsToday)
                                        .sum(),
                                rows.stream().mapToLong(Trial.Flagged::now).sum()))
                .noting(tally.counts().entrySet().stream()
                        .filter(count -> count.getKey().rule().equals(asked.rule())
                                && !count.getKey().lacks().isEmpty()
                                && (filter.cluster() == null
                                        || filter.cluster()
                                                .equals(count.getKey().cluster())))
                        .map(count -> "unable to judge " + count.getValue() + " on "
                                + count.getKey().cluster() + ", for lack of "
                                + count.getKey().lacks())
                        .sorted()
                        .toList());
    }

    private Rulebook book(TrialRequest asked) {
        String rule = asked.rule();
        List<String> set = requireNonNullElse(asked.set(), List.of());
        if (rule == null && !set.isEmpty()) {
            throw Problem.badRequest("say which 'rule' the settings are for");
        }
        try {
            Section policy = asked.policy() == null ? site.policy() : section("policy", asked.policy());
            return rule == null
                    ? Rulebook.read(policy)
                    : Rulebook.read(
                            policy,
                            Problem.ifWrong(() -> Rulebook.type(rule)).name(),
                            List.of(section("set", String.join("\n", set))));
        } catch (SiteException e) {
            throw Problem.badRequest(String.valueOf(e.getMessage()));
        }
    }

    private static Section section(String name, String yaml) {
        if (yaml.length() > MAX_YAML) {
            throw new Problem(413, "'" + name + "' is limited to 1 MiB");
        }
        return Section.read(java.nio.file.Path.of(name), new StringReader(yaml));
    }

    private static RuleRow row(Rulebook.Page page, @Nullable String cluster, Map<String, Long> tally) {
        List<Entry> entries = page.entries().stream()
                .filter(entry -> cluster == null || entry.coversCluster(cluster))
                .toList();
        long judged = tally.getOrDefault("", 0L);
        long unable = tally.values().stream().mapToLong(Long::longValue).sum() - judged;
        String neverHad = judged + unable == 0 && entries.stream().anyMatch(entry -> entry.enabled)
                ? page.type().lacksUntilSeen()
                : "";
        return new RuleRow(
                page.type().name(),
                page.type().title(),
                entries.stream().noneMatch(entry -> entry.enabled)
                        ? "off"
                        : judged == 0 && (unable > 0 || !neverHad.isEmpty()) ? "unable" : "on",
                judged,
                unable,
                Stream.concat(tally.keySet().stream(), Stream.of(neverHad))
                        .filter(lacks -> !lacks.isEmpty())
                        .toList(),
                entries.stream().map(entry -> entry.settings).toList());
    }
}
