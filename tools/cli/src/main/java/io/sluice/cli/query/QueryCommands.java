package io.sluice.cli.query;

import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The commands that show figures. picocli fills their fields, and {@link QueryCommand} passes the values on. */
public final class QueryCommands {
    private QueryCommands() {}

    static class OfCluster {
        @Option(names = "--cluster", paramLabel = "NAME", description = "Only this cluster.")
        String cluster = "";
    }

    static final class Period {
        @Option(names = "--from", paramLabel = "DATE", description = "The first day, such as 2025-03-10 or 2025-03.")
        String from = "";

        @Option(names = "--to", paramLabel = "DATE", description = "The day after the last.")
        String to = "";
    }

    static final class Filter extends Selection {
        @Mixin
        Period period = new Period();
    }

    static class Selection extends OfCluster {
        @Option(names = "--account", paramLabel = "NAME", description = "Only this account and all below it.")
        String account = "";

        @Option(names = "--user", paramLabel = "NAME", description = "Only this user.")
        String user = "";

        @Option(names = "--partition", paramLabel = "NAME", description = "Only this partition.")
        String partition = "";

        @Option(names = "--qos", paramLabel = "NAME", description = "Only this QOS.")
        String qos = "";
    }

    abstract static class Totals extends QueryCommand {
        @Mixin
        Filter filter = new Filter();

        @Option(
                names = "--by",
                paramLabel = "LIST",
                description =
                        "Any of cluster, account, user, partition, qos, gpu-type, month and day, with commas between.")
        String by = "";

        @Option(
                names = "--flat",
                description = "Count each run under its own account only, not under those above it too.")
        boolean flat;

        Totals(String resource) {
            super(resource);
        }
    }

    @Command(name = "usage", description = "Show runs, CPU-seconds and GPU-seconds.")
    public static final class Usage extends Totals {
        Usage() {
            super("usage");
        }
    }

    @Command(name = "charges", description = "Show service units and money.", subcommands = Unpriced.class)
    public static final class Charges extends Totals {
        Charges() {
            super("charges");
        }
    }

    @Command(name = "unpriced", description = "List the runs that cannot be priced.")
    static final class Unpriced extends QueryCommand {
        @Mixin
        Filter filter = new Filter();

        Unpriced() {
            super("charges/unpriced");
        }
    }

    @Command(name = "jobs", description = "Search the runs of jobs, the latest submitted first.")
    public static final class Jobs extends QueryCommand.Paged {
        @Mixin
        Filter filter = new Filter();

        @Option(names = "--job", paramLabel = "ID", description = "Only this job, such as 123 or 123_4.")
        String job = "";

        @Option(names = "--state", paramLabel = "LIST", description = "Only these states, such as FAILED,TIMEOUT.")
        String state = "";

        @Option(names = "--name", paramLabel = "TEXT", description = "Only jobs whose name holds this text.")
        String name = "";

        Jobs() {
            super(
                    "runs",
                    "cluster",
                    "job",
                    "user",
                    "account",
                    "partition",
                    "state",
                    "start",
                    "activeSeconds",
                    "cpus",
                    "gpus",
                    "cpuPercent",
                    "gpuPercent",
                    "serviceUnits",
                    "name");
        }
    }

    @Command(name = "queue", description = "Show the jobs that run now, then those that wait, and why.")
    public static final class Queue extends QueryCommand {
        @Mixin
        Selection selection = new Selection();

        Queue() {
            super(
                    "queue",
                    "cluster",
                    "job",
                    "user",
                    "partition",
                    "state",
                    "cpus",
                    "gpuTypes",
                    "nodes",
                    "start",
                    "name",
                    "why");
        }
    }

    @Command(name = "nodes", description = "Show each node, with its GPUs in use and free by type.")
    public static final class Nodes extends QueryCommand {
        @Mixin
        OfCluster cluster = new OfCluster();

        @Option(names = "--partition", paramLabel = "NAME", description = "Only the nodes of this partition.")
        String partition = "";

        Nodes() {
            super(
                    "nodes",
                    "cluster",
                    "node",
                    "state",
                    "partitions",
                    "cpus",
                    "allocatedCpus",
                    "memoryMib",
                    "allocatedMemoryMib",
                    "gpusInUse",
                    "gpusFree",
                    "reason");
        }
    }

    @Command(
            name = "priorities",
            description =
                    "Show each term of the waiting jobs' priorities, as sprio does, and their places in the queue.")
    public static final class Priorities extends QueryCommand {
        static final List<String> TERMS =
                List.of("age", "association", "fairShare", "jobSize", "partitionTerm", "qos", "tres", "nice");

        @Mixin
        OfCluster cluster = new OfCluster();

        @Option(names = "--user", paramLabel = "NAME", description = "Only this user.")
        String user = "";

        @Option(names = "--partition", paramLabel = "NAME", description = "Only this partition.")
        String partition = "";

        Priorities() {
            super(
                    "priorities",
                    Stream.concat(Stream.of("cluster", "job", "user", "partition", "place", "priority"), TERMS.stream())
                            .toArray(String[]::new));
        }
    }

    static final class GradedYear {
        @Option(
                names = "--to",
                paramLabel = "DATE",
                description = "The day after the last of the year that is graded. Default: tomorrow.")
        String to = "";
    }

    @Command(
            name = "grades",
            description = "Show each user's efficiency grade, from a year's completed jobs on all clusters.")
    public static final class Grades extends QueryCommand {
        @Option(names = "--user", paramLabel = "NAME", description = "Only this user.")
        String user = "";

        @Mixin
        GradedYear year = new GradedYear();

        Grades() {
            super("share-policy/grades");
        }
    }

    @Command(name = "audit", description = "Show who changed what, in Sluice and in Slurm, the latest first.")
    public static final class Audit extends QueryCommand.Paged {
        @Mixin
        OfCluster cluster = new OfCluster();

        @Option(names = "--plan", paramLabel = "ID", description = "Only this plan.")
        String plan = "";

        @Option(names = "--actor", paramLabel = "LOGIN", description = "Only what this login did.")
        String actor = "";

        @Option(names = "--action", paramLabel = "NAME", description = "Only this action, such as login-added.")
        String action = "";

        @Option(names = "--subject", paramLabel = "NAME", description = "Only changes to what has this name or id.")
        String subject = "";

        Audit() {
            super("audit", "at", "actor", "action", "subject", "cluster", "plan", "detail");
        }
    }

    @Command(
            name = "gpus",
            description = "Show the GPUs now: allocated, free, stranded and unavailable, and which jobs strand them.")
    public static final class Gpus extends QueryCommand {
        @Mixin
        OfCluster cluster = new OfCluster();

        @Option(names = "--partition", paramLabel = "NAME", description = "Only the nodes of this partition.")
        String partition = "";

        @Option(
                names = "--by",
                paramLabel = "LIST",
                description = "Any of node (the default), partition, gpu-type and cluster, with commas between.")
        String by = "";

        Gpus() {
            super(
                    "gpus",
                    "cluster",
                    "node",
                    "partition",
                    "gpuTypes",
                    "total",
                    "allocated",
                    "free",
                    "stranded",
                    "unavailable",
                    "expectedFragments",
                    "cause",
                    "jobs");
        }
    }

    @Command(
            name = "scatter",
            description = "Show the waiting jobs that would fit in the free GPUs if those were on one node.")
    public static final class Scatter extends QueryCommand {
        @Mixin
        OfCluster cluster = new OfCluster();

        Scatter() {
            super("scatter");
        }
    }

    @Command(
            name = "stranded",
            description =
                    "Show stranded GPU-hours and their price, under the runs that caused them. --by also takes node and cause.")
    public static final class Stranded extends Totals {
        Stranded() {
            super("stranded");
        }
    }

    @Command(
            name = "violations",
            description = "Show what breaks a rule or did, with what it wasted and what mends it.")
    public static final class Violations extends QueryCommand.Paged {
        @Mixin
        Filter filter = new Filter();

        @Option(names = "--rule", paramLabel = "NAME", description = "Only this rule's.")
        String rule = "";

        @Option(names = "--job", paramLabel = "ID", description = "Only this job's, or those of this array's tasks.")
        String job = "";

        @Option(names = "--open", description = "Only those that have not resolved.")
        boolean open;

        Violations() {
            super(
                    "violations",
                    "at",
                    "rule",
                    "state",
                    "cluster",
                    "job",
                    "user",
                    "account",
                    "place",
                    "wastedCpuHours",
                    "wastedGpuHours",
                    "wastedCost",
                    "evidence",
                    "advice");
        }
    }
}
