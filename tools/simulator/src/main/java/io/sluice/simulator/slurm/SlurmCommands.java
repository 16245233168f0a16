package io.sluice.simulator.slurm;

import io.sluice.simulator.Resources;
import io.sluice.simulator.cluster.Cluster;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;

/** The commands through which the collector follows and changes a simulated cluster. */
public final class SlurmCommands {
    private SlurmCommands() {}

    /** Puts a script for each command into the folder, which posts its name and arguments to the address, a line each. */
    public static void install(Path folder, URI address) throws IOException {
        String script = Resources.text(SlurmCommands.class, "command.sh")
                .replace("{host}", address.getHost())
                .replace("{port}", Integer.toString(address.getPort()))
                .replace("{path}", address.getPath());
        for (String name : List.of("scontrol", "squeue", "sacct", "sacctmgr", "sshare", "sdiag")) {
            Files.setPosixFilePermissions(
                    Files.writeString(folder.resolve(name), script), PosixFilePermissions.fromString("rwx------"));
        }
    }

    public static boolean isChange(List<String> command) {
        return command.get(0).equals("sacctmgr") && !command.contains("show");
    }

    /** Returns what it prints. Throws {@link IllegalArgumentException} with the cause if it fails. */
    public static String run(Cluster cluster, List<String> command) {
        Words words = new Words(command);
        return switch (command.get(0)) {
            case "scontrol" -> Scontrol.print(cluster, words);
            case "squeue" -> JobListings.squeue(cluster, words);
            case "sacct" -> JobListings.sacct(cluster, words);
            case "sacctmgr" ->
                isChange(command)
                        ? AccountChanges.make(cluster.accounting, words)
                        : AccountListings.sacctmgr(cluster, words);
            case "sshare" -> AccountListings.sshare(cluster, words);
            case "sdiag" -> "sdiag output at " + Instant.ofEpochSecond(cluster.now()) + " (" + cluster.now() + ")\n";
            default -> throw words.unknown();
        };
    }
}
