package io.sluice.formats.scontrol;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Partition;
import io.sluice.formats.Exports;
import io.sluice.formats.Intake;
import io.sluice.formats.NodeDraft;
import io.sluice.formats.SlurmFile;
import io.sluice.formats.TextFormat;
import io.sluice.formats.text.Header;
import io.sluice.formats.text.KeyedRecords;
import io.sluice.formats.text.Lines;
import io.sluice.formats.text.Pairs;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What {@code scontrol show} prints of nodes, jobs, partitions and the configuration, with or without -o and -d, also joined in one file. */
public final class ScontrolReader implements TextFormat {
    private static final String CONFIG = "Configuration data as of";
    private static final Pattern START =
            Pattern.compile(ScontrolJob.START + "|NodeName=\\S|PartitionName=\\S|" + CONFIG);
    /** Keys that slurm.conf, whose lines start the same, does not have. */
    private static final Pattern OWN_KEY =
            Pattern.compile("\\s(CPUAlloc|TotalNodes)=|^JobId=\\d+ .*JobName=|^(" + CONFIG + "|SLURM_VERSION +=)");

    private static final Pattern NOTHING = Pattern.compile("No (jobs|nodes|partitions) in the system");

    @Override
    public String name() {
        return "scontrol";
    }

    @Override
    public boolean recognises(List<String> head, SlurmFile.Options options) {
        List<String> first = head.subList(0, Math.min(head.size(), Header.MAX_LINES));
        return NOTHING.matcher(head.get(0)).matches()
                || (first.stream().anyMatch(line -> START.matcher(line).lookingAt())
                        && head.stream().anyMatch(line -> OWN_KEY.matcher(line).find()));
    }

    @Override
    public void read(Lines lines, Intake intake) throws IOException {
        Contents contents = new Contents(intake);
        KeyedRecords.read(lines, contents::startsRecord, contents::read);
        contents.finish();
    }

    private static boolean startsJob(String line) {
        return line.startsWith("JobId=") && START.matcher(line).lookingAt();
    }

    /** The configuration names the cluster for the records that follow it. */
    private static final class Contents {
        private final Intake intake;
        private final SortedMap<String, Partition> partitions = new TreeMap<>();
        private String named = "";
        private boolean hasJobs;

        Contents(Intake intake) {
            this.intake = intake;
        }

        boolean startsRecord(String line) {
            hasJobs |= startsJob(line);
            return hasJobs ? startsJob(line) : START.matcher(line).lookingAt();
        }

        void read(long line, String text) {
            String title = text.split("\\s", 2)[0];
            if (text.startsWith("JobId=")) {
                if (text.lines().skip(1).anyMatch(inner -> START.matcher(inner).lookingAt())) {
                    intake.findings()
                            .note(
                                    "nodes, partitions and settings after the first job are not read, as a job's own text could pose as them; import them first");
                }
                intake.run(
                        line,
                        title,
                        () -> ScontrolJob.read(text, intake.cluster(named), intake)
                                .toRun(intake));
            } else if (text.startsWith("NodeName=")) {
                intake.read(line, title, () -> node(new Pairs(text))).ifPresent(intake.findings()::fact);
            } else if (text.startsWith("PartitionName=")) {
                Pairs partition = new Pairs(text);
                intake.read(line, title, () -> partition(partition))
                        .ifPresent(read -> partitions.put(partition.text("PartitionName"), read));
            } else {
                Configuration config = Configuration.ofListing(text);
                named = config.text("ClusterName");
                intake.read(
                                line,
                                "the configuration",
                                () -> config.toFact(
                                        intake.cluster(named), intake.options().zone()))
                        .ifPresent(intake.findings()::fact);
            }
        }

        void finish() {
            if (!partitions.isEmpty()) {
                intake.findings().fact(new ClusterFact.Partitions(intake.cluster(named), partitions));
            }
        }

        private ClusterFact.Node node(Pairs pairs) {
            pairs.require("CPUAlloc", "CPUTot", "RealMemory", "AllocMem", "State");
            NodeDraft node = new NodeDraft();
            node.name = pairs.text("NodeName");
            node.states = pairs.text("State");
            node.reason = pairs.rest("Reason").replaceFirst(" ?\\[[^\\[]*@[^\\[]*].*", "");
            node.partitions = pairs.list("Partitions");
            node.cpus = pairs.count("CPUTot");
            node.systemCpus = pairs.has("CPUEfctv") ? node.cpus - pairs.count("CPUEfctv") : 0;
            node.allocatedCpus = pairs.count("CPUAlloc");
            node.memoryMib = pairs.count("RealMemory");
            node.systemMemoryMib = pairs.count("MemSpecLimit");
            node.allocatedMemoryMib = pairs.count("AllocMem");
            node.gres = pairs.text("Gres");
            node.gresUsed = pairs.has("GresUsed") ? pairs.text("GresUsed") : null;
            node.configuredTres = pairs.text("CfgTRES");
            node.allocatedTres = pairs.text("AllocTRES");
            node.weight = pairs.has("Weight") ? pairs.count("Weight") : 1;
            node.sockets = pairs.count("Sockets");
            node.threadsPerCore = pairs.count("ThreadsPerCore");
            node.owner = pairs.text("Owner");
            node.version = pairs.text("Version");
            ClusterFact.Node made = node.toNode(intake.cluster(named));
            if (made.allocatedGpus() == null) {
                intake.findings().note("the file does not tell which GPUs are in use; export: " + Exports.NODES);
            }
            return made;
        }

        private static Partition partition(Pairs pairs) {
            pairs.require("TotalCPUs", "TotalNodes");
            return new Partition(
                    pairs.text("TRESBillingWeights"),
                    pairs.count("TotalNodes"),
                    pairs.count("TotalCPUs"),
                    Allotments.of(pairs),
                    Allotments.precedence(pairs));
        }
    }
}
