package io.sluice.simulator;

import io.sluice.launcher.Failure;
import io.sluice.simulator.cluster.Cluster;
import io.sluice.simulator.slurm.SlurmCommands;
import io.sluice.simulator.university.Blueprint;
import io.sluice.simulator.university.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Function;

/**
 * A cluster that keeps up with a clock, and has the same past after any restart. All that is done to it from outside is
 * first added to a journal, which a restart replays. Any thread may use it.
 */
public final class LiveCluster {
    private static final long SEED = 2027;
    private static final long LIVE_SECONDS = 600;
    private static final String ENLIVEN = "enliven";

    private final Cluster cluster;
    private final Path journal;
    private final InstantSource clock;

    /** Throws {@link Failure} if the journal is of another past, whose runs would then count beside this one's. */
    LiveCluster(Blueprint blueprint, Origin origin, Path journal, InstantSource clock) throws IOException {
        this.cluster = new Cluster(blueprint, origin, SEED);
        this.journal = journal;
        this.clock = clock;
        if (Files.exists(journal)) {
            Files.readAllLines(journal).forEach(this::replay);
        }
    }

    public Blueprint blueprint() {
        return cluster.blueprint;
    }

    /** Looks at the cluster as it is now. */
    public synchronized <T> T read(Function<Cluster, T> reader) throws IOException {
        catchUp();
        return reader.apply(cluster);
    }

    /** Runs a command of Slurm's. */
    synchronized String run(List<String> command) throws IOException {
        catchUp();
        return SlurmCommands.isChange(command) ? note(command) : SlurmCommands.run(cluster, command);
    }

    private void catchUp() throws IOException {
        cluster.advanceTo(clock.instant().getEpochSecond());
        if (cluster.now() >= cluster.liveUntil()) {
            note(List.of(ENLIVEN));
        }
    }

    private void replay(String line) {
        List<String> words = List.of(line.split("\t"));
        cluster.advanceTo(Long.parseLong(words.get(0)));
        if (cluster.fingerprint() != Long.parseLong(words.get(1))) {
            throw new Failure(journal + " is of another version of the simulator; delete the demo's data folder");
        }
        try {
            apply(words.subList(2, words.size()));
        } catch (IllegalArgumentException refused) {
            // It went just as far the first time.
        }
    }

    private String note(List<String> command) throws IOException {
        Files.writeString(
                journal,
                cluster.now() + "\t" + cluster.fingerprint() + "\t" + String.join("\t", command) + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND,
                StandardOpenOption.DSYNC);
        return apply(command);
    }

    private String apply(List<String> command) {
        if (command.get(0).equals(ENLIVEN)) {
            cluster.enliven(LIVE_SECONDS);
            return "";
        }
        return SlurmCommands.run(cluster, command);
    }
}
