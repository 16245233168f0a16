package io.sluice.slurm;

import io.sluice.formats.Findings;
import io.sluice.formats.grammar.HostList;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Lets a source answer only if its user sees all jobs. Slurm gives no sign when PrivateData leaves some out. Where the
 * source does not tell that setting, another user's job must prove it.
 */
final class Guard {
    private static final Duration TRUST = Duration.ofMinutes(5);
    /** How far back another user's job is looked for, step by step. */
    private static final List<Duration> SEARCHED =
            List.of(Duration.ofMinutes(15), Duration.ofHours(6), Duration.ofDays(3), Duration.ofDays(30));

    final Source source;

    private Sight controllerSight = Sight.ALL;
    private Instant controllerDue = Instant.MIN;
    private volatile Instant accountingDue = Instant.MIN;

    Guard(Source source) {
        this.source = source;
    }

    /** For one thread. */
    void controller(Findings findings) throws IOException {
        if (Instant.now().isAfter(controllerDue)) {
            controllerSight = source.sightOfController();
            if (controllerSight.extent() == Sight.Extent.OWN) {
                throw controllerSight.refusal("PrivateData in slurm.conf hides other users' jobs or the nodes");
            }
            controllerDue = Instant.now().plus(TRUST);
        }
        Found found = new Found(findings);
        source.controller(found);
        if (found.nodes.isEmpty() && found.rejections.isEmpty()) {
            throw new IOException("slurmctld lists no node, which PrivateData may hide");
        }
        if (controllerSight.extent() == Sight.Extent.UNKNOWN
                && found.runs.stream().noneMatch(controllerSight::provesAll)
                && hasHiddenJobs(found)) {
            controllerDue = Instant.MIN;
            throw controllerSight.refusal("nodes run jobs that slurmctld does not list, as PrivateData hides them");
        }
    }

    void accounts(Findings findings) throws IOException {
        requireAllOfAccounting();
        source.accounts(findings);
    }

    void runs(long from, long to, Findings findings) throws IOException {
        requireAllOfAccounting();
        source.runs(from, to, findings);
    }

    private void requireAllOfAccounting() throws IOException {
        if (Instant.now().isBefore(accountingDue)) {
            return;
        }
        Sight sight = source.sightOfAccounting();
        if (sight.extent() == Sight.Extent.OWN) {
            throw sight.refusal("PrivateData in slurmdbd.conf hides other users' jobs or accounts");
        }
        if (sight.extent() == Sight.Extent.UNKNOWN && !findsAnothersRun(sight)) {
            throw sight.refusal("slurmdbd lists no other user's job of the last month, which PrivateData may hide");
        }
        accountingDue = Instant.now().plus(TRUST);
    }

    private boolean findsAnothersRun(Sight sight) throws IOException {
        long now = Instant.now().getEpochSecond();
        for (Duration span : SEARCHED) {
            Found found = new Found(null);
            source.runs(now - span.toSeconds(), now, found);
            if (found.runs.stream().anyMatch(sight::provesAll)) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasHiddenJobs(Found found) {
        Set<String> held = found.runs.stream()
                .flatMap(run -> HostList.expand(run.nodes()).stream())
                .collect(Collectors.toSet());
        return found.nodes.stream().anyMatch(node -> node.allocatedCpus() > 0 && !held.contains(node.name()));
    }
}
