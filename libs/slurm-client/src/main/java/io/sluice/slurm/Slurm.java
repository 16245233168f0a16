package io.sluice.slurm;

import static java.util.Objects.requireNonNull;

import io.sluice.contracts.Change;
import io.sluice.formats.Findings;
import io.sluice.formats.FormatException;
import io.sluice.site.Site;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One live cluster. It is asked through slurmrestd if it has that, and through its commands if it has not or slurmrestd fails,
 * so two sources never double the load.
 */
public final class Slurm {
    private interface Question {
        void ask(Guard guard) throws IOException;
    }

    final List<Guard> sources = new ArrayList<>();
    final @Nullable Slurmrestd slurmrestd;
    final @Nullable Commands commands;

    private final Map<String, String> troubles = new ConcurrentSkipListMap<>();

    public Slurm(Site.Cluster cluster) {
        this.slurmrestd = cluster.slurmrestd() == null ? null : new Slurmrestd(cluster.name(), cluster.slurmrestd());
        this.commands = cluster.commands() == null ? null : new Commands(cluster.name(), cluster.commands());
        Stream.of(slurmrestd, commands).filter(Objects::nonNull).forEach(source -> sources.add(new Guard(source)));
    }

    /** The name of the cluster that this host's commands belong to; empty if they are not on the PATH. */
    public static Optional<String> onThisHost() throws IOException {
        return Commands.localCluster();
    }

    /** The settings, if the commands tell them, and the partitions, jobs and nodes. For one thread. */
    public void controller(Findings findings) throws IOException {
        ask("slurmctld", guard -> guard.controller(findings));
        if (commands != null) {
            try {
                findings.fact(commands.settings());
                troubles.remove("settings");
            } catch (IOException e) {
                troubles.put("settings", String.valueOf(e.getMessage()));
            }
        }
    }

    /** The associations, default accounts, QOS and coordinators. */
    public void accounts(Findings findings) throws IOException {
        ask("accounts", guard -> guard.accounts(findings));
    }

    /** The rows of sshare, by the commands if it has them, as those tell more. */
    public void shares(Findings findings) throws IOException {
        sources.getLast().source.shares(findings);
    }

    /** Runs a command of {@link Sacctmgr}, which only a cluster with commands can, and returns its words. */
    public String change(List<String> command) throws IOException {
        return requireNonNull(commands).change(command);
    }

    /** The GrpJobs of each account; empty for no limit. Only a cluster with commands tells. */
    public Map<String, String> jobLimits() throws IOException {
        return requireNonNull(commands).jobLimits();
    }

    /** Whether the very run that a cancellation is for goes on. */
    public boolean isRunning(Change cancellation) throws IOException {
        return requireNonNull(commands)
                .startOfRunning(cancellation.to())
                .filter(start -> start.equals(cancellation.from()))
                .isPresent();
    }

    /** Runs the command of a cancellation. */
    public void cancel(List<String> command) throws IOException {
        requireNonNull(commands).changeJob(command);
    }

    /** At least every run of slurmdbd that ended from one moment to another. Some come more than once. */
    public void runs(long from, long to, Findings findings) throws IOException {
        ask("runs", guard -> guard.runs(from, to, findings));
    }

    /** Why one source fails while another answers. */
    public Optional<String> trouble() {
        return troubles.values().stream().findFirst();
    }

    private void ask(String subject, Question question) throws IOException {
        List<String> failures = new ArrayList<>();
        for (Guard guard : sources) {
            try {
                question.ask(guard);
                if (failures.isEmpty()) {
                    troubles.remove(subject);
                } else {
                    troubles.put(subject, failures.get(0) + " (the commands answer meanwhile)");
                }
                return;
            } catch (IOException | FormatException e) {
                failures.add(String.valueOf(e.getMessage()));
            }
        }
        throw new IOException(String.join("; and ", failures));
    }
}
