package io.sluice.policy.violations;

import io.sluice.contracts.Alert;
import io.sluice.contracts.Alerts;
import io.sluice.contracts.Topic;
import io.sluice.formats.grammar.Durations;
import io.sluice.kit.Kit;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.db.Sql;
import io.sluice.kit.messaging.Outbox;
import io.sluice.kit.projection.Fingerprint;
import io.sluice.rules.Cancellations;
import io.sluice.rules.Docket;
import io.sluice.rules.Episode;
import io.sluice.rules.Finding;
import io.sluice.rules.RuleType;
import io.sluice.rules.Subject;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts violations into alerts. */
@Singleton
public class Announcer {
    private static final int ALERTS_A_RECORD = 1000;

    private final Outbox outbox;
    private final Site site;
    private final Tariffs tariffs;

    Announcer(Kit kit, Site site, Tariffs tariffs) {
        this.outbox = kit.service("policy").outbox();
        this.site = site;
        this.tariffs = tariffs;
    }

    /** Of what only the next job can do better. All of a person's on a day have one id, so that they hear of the first alone. */
    public Alert ofTheDay(Violation violation, long at, boolean urgent) {
        Subject subject = violation.subject();
        String id = String.join(
                "/",
                violation.rule().name(),
                subject.cluster(),
                subject.user(),
                LocalDate.ofInstant(Instant.ofEpochSecond(at), site.timezone()).toString(),
                urgent ? "urgent" : "first");
        return alert(id, violation, urgent, Alert.State.ONCE, at, "");
    }

    /** The ending is empty while it is open. */
    public Alert ofEpisode(Violation violation, Episode episode, long at, String ending) {
        String id = String.join(
                "/", violation.rule().name(), Fingerprint.of(episode.key()), Long.toString(episode.opened()));
        return alert(
                id,
                violation,
                episode.urgentSince() != null,
                ending.isEmpty() ? Alert.State.OPEN : Alert.State.RESOLVED,
                at,
                ending);
    }

    /** For its owner alone. */
    public Alert ofCancellation(Cancellations.Warning warning, long at) {
        Docket.Found found = warning.found();
        Finding words = Finding.of(
                (warning.isLast() ? "this is the last warning: " : "") + "the job will be cancelled in "
                        + Durations.text(warning.inSeconds()) + ", as all its GPUs are idle",
                "Make it use a GPU, or ask an admin for an exemption");
        return alert(
                String.join("/", "cancellation", Fingerprint.of(found.spot()), Long.toString(at)),
                new Violation(found.entry().type, found.subject(), words, at, null),
                warning.isLast(),
                Alert.State.ONCE,
                at,
                "");
    }

    public void publish(Sql sql, List<Alert> alerts) {
        List<Alert> distinct = List.copyOf(alerts.stream()
                .collect(Collectors.toMap(Alert::id, alert -> alert, (first, next) -> first, LinkedHashMap::new))
                .values());
        for (int from = 0; from < distinct.size(); from += ALERTS_A_RECORD) {
            outbox.add(
                    sql,
                    Topic.ALERTS,
                    0,
                    new Alerts(distinct.subList(from, Math.min(distinct.size(), from + ALERTS_A_RECORD))));
        }
    }

    private Alert alert(String id, Violation violation, boolean urgent, Alert.State state, long at, String ending) {
        RuleType rule = violation.rule();
        Subject subject = violation.subject();
        Finding finding = violation.finding();
        String text = ending.isEmpty() ? finding.evidence() : ending;
        boolean beginsWithAName =
                ending.isEmpty() && subject.jobId() == 0 && !subject.place().isEmpty();
        return new Alert(
                id,
                rule.name(),
                subject.cluster(),
                urgent ? Alert.Severity.URGENT : Alert.Severity.WARNING,
                state,
                at,
                rule.is(RuleType.Trait.SHARED) && state != Alert.State.ONCE,
                new Alert.Words(
                        rule.title(),
                        subject.place(),
                        rule.title() + (subject.place().isEmpty() ? "" : ": " + subject.place()),
                        (beginsWithAName ? text : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1))
                                + ".",
                        cost(violation),
                        ending.isEmpty() ? finding.advice() : ""),
                new Alert.Whose(
                        subject.user(),
                        subject.account(),
                        subject.job(),
                        ending.isEmpty() ? finding.about().detail() : ""),
                "/violations?rule=" + rule.name());
    }

    private String cost(Violation violation) {
        Site.Price price = tariffs.usualPrice();
        Wasted wasted = Wasted.of(violation, price);
        String hours = Stream.of(
                        named(wasted.wastedGpuHours(), "GPU-hours"),
                        named(wasted.wastedCpuHours(), "CPU-hours"),
                        named(wasted.wastedGibHours(), "GiB-hours"))
                .flatMap(figures -> figures)
                .collect(Collectors.joining(" and "));
        return hours.isEmpty()
                ? ""
                : hours + " unused"
                        + named(
                                        wasted.wastedCost(),
                                        price == null ? "" : price.currency().getCurrencyCode())
                                .map(money -> ", charged at " + money)
                                .collect(Collectors.joining());
    }

    private static Stream<String> named(@Nullable BigDecimal figure, String unit) {
        return figure == null || figure.signum() == 0 ? Stream.empty() : Stream.of(figure.toPlainString() + " " + unit);
    }
}
