package io.sluice.slurm;

import static io.sluice.slurm.Check.Status.ERROR;
import static io.sluice.slurm.Check.Status.OK;
import static io.sluice.slurm.Check.Status.WARNING;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.contracts.Tres;
import io.sluice.formats.FormatException;
import io.sluice.formats.grammar.Durations;
import io.sluice.formats.scontrol.Configuration;
import io.sluice.site.Site;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Asks a cluster, as the collector would, what stands in the way of right figures. It changes nothing. */
public final class Doctor {
    private static final long NOTICED_SKEW_SECONDS = 5;
    private static final long HARMFUL_SKEW_SECONDS = 60;
    private static final Duration NEAR_EXPIRY = Duration.ofDays(7);
    private static final int CONNECT_MILLIS = 5000;
    private static final int MAX_NAMED = 10;

    private interface Probe {
        void run() throws IOException;
    }

    private final Site.Cluster cluster;
    private final List<Check> checks = new ArrayList<>();

    private Doctor(Site.Cluster cluster) {
        this.cluster = cluster;
    }

    public static List<Check> examine(Site.Cluster cluster) {
        Doctor doctor = new Doctor(cluster);
        doctor.examine(new Slurm(cluster));
        return doctor.checks;
    }

    private void examine(Slurm slurm) {
        Slurmrestd slurmrestd = slurm.slurmrestd;
        if (slurmrestd != null) {
            probe("token", () -> token(slurmrestd.tokens));
        }
        boolean isExamined = false;
        for (Guard guard : slurm.sources) {
            // slurmdbd comes first, so that a job that starts meanwhile is not taken for a runaway.
            Found recorded = new Found(null);
            Found listed = new Found(null);
            boolean hasAccounting = probe("slurmdbd", () -> accounting(guard, recorded));
            if (probe("slurmctld", () -> controller(guard, listed)) && !isExamined) {
                isExamined = true;
                gpus(listed.nodes);
                probe("clock", () -> clock(guard.source));
                if (hasAccounting) {
                    runaways(recorded.runs, listed.runs);
                }
            }
        }
        Commands commands = slurm.commands;
        if (commands != null && isExamined) {
            probe("settings", () -> settings(commands));
        }
        Site.Jobcomp jobcomp = cluster.jobcomp();
        if (jobcomp != null) {
            probe("jobcomp", () -> broker(jobcomp));
        }
        if (!cluster.isPolled()) {
            say(
                    "sources",
                    WARNING,
                    cluster.isFollowed()
                            ? "the plugin's messages tell of no nodes, queue, accounts or suspensions, and can be lost; add 'commands' or 'slurmrestd'"
                            : "it has only what is imported; to follow it, add 'commands' or 'slurmrestd'");
        }
    }

    private void accounting(Guard guard, Found found) throws IOException {
        long now = Instant.now().getEpochSecond();
        guard.accounts(found);
        guard.runs(now - 1, now, found);
        answered("slurmdbd", guard, found, "shows everybody's jobs");
    }

    private void controller(Guard guard, Found found) throws IOException {
        guard.controller(found);
        answered(
                "slurmctld", guard, found, "lists " + found.nodes.size() + " nodes and " + found.runs.size() + " jobs");
    }

    private void answered(String daemon, Guard guard, Found found, String answer) throws IOException {
        String way = guard.source instanceof Slurmrestd rest ? "slurmrestd v0.0." + rest.version() : "Slurm's commands";
        if (found.rejections.isEmpty()) {
            say(daemon, OK, answer + " through " + way);
        } else {
            say(
                    daemon,
                    ERROR,
                    found.rejections.size() + " records through " + way + " cannot be read, such as "
                            + found.rejections.get(0));
        }
    }

    private void token(Tokens tokens) throws IOException {
        Instant expiry = Tokens.expiry(tokens.get()).orElse(null);
        if (expiry == null) {
            say("token", OK, tokens.origin() + " gives one that does not tell when it expires");
        } else if (expiry.isBefore(Instant.now())) {
            say(
                    "token",
                    ERROR,
                    tokens.origin() + " gives one that expired at " + expiry + "; renew it with 'scontrol token'");
        } else if (tokens.source instanceof Site.TokenFile
                && expiry.isBefore(Instant.now().plus(NEAR_EXPIRY))) {
            say(
                    "token",
                    WARNING,
                    "it expires soon, at " + expiry + "; have something renew " + tokens.origin()
                            + ", or use 'token-command'");
        } else {
            say("token", OK, tokens.origin() + " gives one that lasts until " + expiry);
        }
    }

    private void gpus(List<ClusterFact.Node> nodes) {
        List<String> untracked = nodes.stream()
                .flatMap(node -> node.untrackedGpus().stream())
                .distinct()
                .sorted()
                .toList();
        String cure = "; add " + String.join(",", untracked) + " to AccountingStorageTRES in slurm.conf";
        if (untracked.contains(Tres.GPU)) {
            say("gpus", ERROR, "GPUs are not tracked, so they count only for jobs that a poll sees running" + cure);
        } else if (!untracked.isEmpty()) {
            say(
                    "gpus",
                    WARNING,
                    "typed GPUs are not tracked, so types are known only for jobs that a poll sees running" + cure);
        } else {
            say(
                    "gpus",
                    OK,
                    nodes.stream().allMatch(node -> node.gpus().isEmpty())
                            ? "no node has any"
                            : "all are tracked, with their types");
        }
    }

    private void clock(Source source) throws IOException {
        long before = Instant.now().getEpochSecond();
        long theirs = source.clock();
        long ahead =
                theirs < before ? before - theirs : Math.min(0, Instant.now().getEpochSecond() - theirs);
        if (Math.abs(ahead) < NOTICED_SKEW_SECONDS) {
            say("clock", OK, "this host's agrees with slurmctld's");
        } else {
            say(
                    "clock",
                    Math.abs(ahead) < HARMFUL_SKEW_SECONDS ? WARNING : ERROR,
                    "clock skew: this host is " + Math.abs(ahead) + " s " + (ahead > 0 ? "ahead of" : "behind")
                            + " slurmctld, which makes running jobs' times wrong and ended ones late; run NTP on both");
        }
    }

    private void runaways(List<Run> recorded, List<Run> listed) {
        Set<Long> known = listed.stream().map(Run::jobId).collect(Collectors.toSet());
        List<String> jobs = recorded.stream()
                .filter(run -> !run.state().hasEnded() && !known.contains(run.jobId()))
                .map(Run::job)
                .distinct()
                .toList();
        if (jobs.isEmpty()) {
            say("runaways", OK, "slurmctld knows every job that slurmdbd has going on");
        } else {
            say(
                    "runaways",
                    WARNING,
                    jobs.size() + " runaway jobs go on in slurmdbd but are unknown to slurmctld ("
                            + String.join(", ", jobs.subList(0, Math.min(jobs.size(), MAX_NAMED)))
                            + "). Sluice counts them only for as long as it saw them, and sreport for ever; end them with 'sacctmgr show runawayjobs'");
        }
    }

    private void settings(Commands commands) throws IOException {
        int before = checks.size();
        Configuration config = commands.config();
        long halfLife = commands.settings().priority().halfLifeSeconds();
        if (cluster.halfLife() != null && cluster.halfLife().toSeconds() != halfLife) {
            say(
                    "settings",
                    WARNING,
                    "'half-life' differs from Slurm's " + Durations.text(halfLife)
                            + "; remove it from the site's file");
        }
        if (config.text("JobAcctGatherType").matches("(.*/none)?")) {
            say(
                    "settings",
                    WARNING,
                    "Slurm measures no CPU time or memory; set JobAcctGatherType=jobacct_gather/cgroup");
        }
        if (config.text("PriorityFlags").matches(".*(NO_FAIR_TREE|DEPTH_OBLIVIOUS|MAX_TRES).*")) {
            say(
                    "settings",
                    WARNING,
                    "fairshare will differ from sshare under PriorityFlags=" + config.text("PriorityFlags"));
        }
        if (checks.size() == before) {
            say("settings", OK, "Slurm " + config.text("SLURM_VERSION") + " measures jobs' CPU time and memory");
        }
    }

    private void broker(Site.Jobcomp jobcomp) throws IOException {
        for (String server : jobcomp.kafka().bootstrapServers().split(",", -1)) {
            try (Socket socket = new Socket()) {
                URI address = URI.create("kafka://" + server.strip().replaceFirst(".*://", ""));
                socket.connect(new InetSocketAddress(address.getHost(), address.getPort()), CONNECT_MILLIS);
            } catch (IOException | IllegalArgumentException e) {
                throw new IOException("cannot reach the broker " + server + ": " + e.getMessage(), e);
            }
        }
        say("jobcomp", OK, "the broker takes connections; whether it has the plugin's topics is not checked");
    }

    private boolean probe(String check, Probe probe) {
        try {
            probe.run();
            return true;
        } catch (IOException | FormatException e) {
            say(check, ERROR, String.valueOf(e.getMessage()));
            return false;
        }
    }

    private void say(String check, Check.Status status, String detail) {
        checks.add(new Check(cluster.name(), check, status, detail));
    }
}
