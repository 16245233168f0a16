package io.sluice.policy.live;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.Startup;
import io.sluice.contracts.Alert;
import io.sluice.contracts.Topic;
import io.sluice.kit.Kit;
import io.sluice.kit.Loops;
import io.sluice.kit.db.Sql;
import io.sluice.policy.SiteRules;
import io.sluice.policy.exemptions.Exemptions;
import io.sluice.policy.history.Tallies;
import io.sluice.policy.violations.Announcer;
import io.sluice.policy.violations.Violation;
import io.sluice.rules.Cancellations;
import io.sluice.rules.Docket;
import io.sluice.rules.Episode;
import io.sluice.rules.Episodes;
import io.sluice.rules.RuleType;
import io.sluice.rules.Rulebook;
import io.sluice.rules.Tally;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Judges the present again and again, and stores and tells what changes. Of several replicas, the one with the lease does. */
@Startup
@Singleton
class Watch {
    private static final Duration PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_REST = Duration.ofSeconds(5);
    private static final int REST_FOR_EACH_OF_WORK = 9;
    private static final long LEASE_SECONDS = 20;

    private final String holder = UUID.randomUUID().toString();
    private final Kit.Service service;
    private final SiteRules rules;
    private final Present present;
    private final Exemptions exemptions;
    private final Announcer announcer;

    private final Timer passes;

    private long leasedUntil;

    /** Null while they may differ from those that are stored. */
    private @Nullable Episodes episodes;

    private Cancellations cancellations = new Cancellations();
    private Map<Tally.Key, Long> tallied = Map.of();

    Watch(
            Kit kit,
            SiteRules rules,
            Present present,
            Exemptions exemptions,
            Announcer announcer,
            MeterRegistry metrics,
            Loops loops) {
        this.service = kit.service("policy");
        this.rules = rules;
        this.present = present;
        this.exemptions = exemptions;
        this.announcer = announcer;
        this.passes = metrics.timer("sluice.policy.passes");
        loops.start("Judging the present", PAUSE, this::pass);
    }

    /** So that the next start need not wait for the lease. */
    void release(@Observes ShutdownEvent event) {
        service.database().run(sql -> sql.execute("update policy.judge set until = 0 where holder = ?", holder));
    }

    private void pass() throws InterruptedException {
        long now = Instant.now().getEpochSecond();
        if (present.isKnown() && holdsLease(now)) {
            Timer.Sample began = Timer.start();
            judge(now);
            Thread.sleep(Math.min(
                    LONGEST_REST.toMillis(),
                    REST_FOR_EACH_OF_WORK * Duration.ofNanos(began.stop(passes)).toMillis()));
        }
    }

    private boolean holdsLease(long now) {
        if (now >= leasedUntil) {
            episodes = null;
        }
        if (now + LEASE_SECONDS / 2 >= leasedUntil) {
            leasedUntil = service.database().transaction(sql -> renewLease(sql, now)) ? now + LEASE_SECONDS : 0;
        }
        return now < leasedUntil;
    }

    private boolean renewLease(Sql sql, long now) {
        return !sql.list(
                        "update policy.judge set holder = ?, until = ? where holder = ? or until < ? returning 1",
                        row -> true,
                        holder,
                        now + LEASE_SECONDS,
                        holder,
                        now)
                .isEmpty();
    }

    private void judge(long now) {
        boolean isResumed = episodes == null;
        Episodes open =
                episodes != null ? episodes : new Episodes(service.database().snapshot(EpisodeTable::open));
        episodes = null;
        // Warnings may not have been stored, so they are given again.
        cancellations = isResumed ? new Cancellations() : cancellations;
        SiteRules.Terms terms = rules.terms();
        Docket docket = new Docket(terms.rules(), terms.surroundings(), open.spots());
        present.submit(docket, now);
        Exemptions.InForce exempt = docket.found().isEmpty()
                ? Exemptions.InForce.NONE
                : service.database().snapshot(sql -> exemptions.read(sql, now));
        List<Episodes.Event> events =
                open.update(docket, found -> exempt.covers(found.entry().type, found.subject(), now), now);
        Cancellations.Due due = cancellations.due(docket, open, now);
        Map<Tally.Key, Long> counts = docket.tally().counts();
        boolean isRecounted = isResumed || !counts.equals(tallied);
        if (!events.isEmpty() || !due.plans().isEmpty() || !due.warnings().isEmpty() || isRecounted) {
            service.database().run(sql -> {
                if (!renewLease(sql, now)) {
                    throw new IllegalStateException("another replica has taken over");
                }
                List<Alert> alerts = record(sql, events, terms, now);
                due.warnings().forEach(warning -> alerts.add(announcer.ofCancellation(warning, now)));
                announcer.publish(sql, alerts);
                sql.announce("violations", "policy");
                due.plans().forEach(plan -> service.outbox().add(sql, Topic.PLANS, 0, plan));
                if (isRecounted) {
                    Tallies.clear(sql, true);
                    Tallies.add(sql, true, counts);
                }
            });
        }
        tallied = counts;
        episodes = open;
    }

    /** Returns the alerts that they give. */
    private List<Alert> record(Sql sql, List<Episodes.Event> events, SiteRules.Terms terms, long now) {
        Map<Episode, Violation> standing = new LinkedHashMap<>();
        List<Episode> resolved = new ArrayList<>();
        List<Episode> dropped = new ArrayList<>();
        List<Alert> alerts = new ArrayList<>();
        for (Episodes.Event event : events) {
            Episode episode = event.episode();
            RuleType rule = Rulebook.type(episode.spot().rule());
            Violation violation = new Violation(
                    rule,
                    episode.subject(),
                    episode.finding(),
                    episode.opened(),
                    terms.price(episode.finding().waste(), event.run()));
            boolean isDaily = rule.is(RuleType.Trait.DAILY);
            boolean isOver = event.isOver();
            if (!isOver) {
                standing.put(episode, violation);
            } else {
                // A daily rule is about a run as a whole, of which only the verdict at its end remains.
                (isDaily || event.turn() == Episodes.Turn.EXEMPTED ? dropped : resolved).add(episode);
            }
            if (event.turn() == Episodes.Turn.NEWS && isDaily) {
                alerts.add(announcer.ofTheDay(violation, now, episode.urgentSince() != null));
            } else if (event.turn() == Episodes.Turn.NEWS || (isOver && episode.told() && !isDaily)) {
                alerts.add(announcer.ofEpisode(violation, episode, now, event.ending()));
            }
        }
        EpisodeTable.drop(sql, dropped);
        EpisodeTable.resolve(sql, resolved, now);
        EpisodeTable.put(sql, standing);
        return alerts;
    }
}
