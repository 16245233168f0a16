package io.sluice.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.formats.Exports;
import io.sluice.formats.Findings;
import io.sluice.formats.Intake;
import io.sluice.formats.sacct.SacctReader;
import io.sluice.formats.sacctmgr.SacctmgrListing;
import io.sluice.formats.sacctmgr.SshareListing;
import io.sluice.formats.scontrol.Configuration;
import io.sluice.formats.scontrol.ScontrolReader;
import io.sluice.formats.scontrol.SqueueListing;
import io.sluice.formats.text.Lines;
import io.sluice.site.Site;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks through scontrol, squeue, sshare, sacct and sacctmgr, as the user that Sluice runs as. No shell is involved. */
final class Commands implements Source {
    private static final Duration QUICK = Duration.ofSeconds(20);
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Duration CONFIG_LIFE = Duration.ofMinutes(1);
    private static final DateTimeFormatter MOMENT =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss").withZone(ZoneOffset.UTC);
    private static final String USER = System.getProperty("user.name");
    private static final SecureRandom RANDOM = new SecureRandom();

    /**
     * slurmctld's configuration.
     *
     * @param address the options that send a command to the cluster, if it is not this host's own
     */
    private record Controller(Configuration config, List<String> address, Instant readAt) {}

    private final String cluster;
    private final Site.Commands settings;
    private @Nullable Controller controller;

    Commands(String cluster, Site.Commands settings) {
        this.cluster = cluster;
        this.settings = settings;
    }

    static Optional<String> localCluster() throws IOException {
        boolean installed = Stream.of(
                        requireNonNullElse(System.getenv("PATH"), "").split(":"))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, "scontrol")));
        if (!installed) {
            return Optional.empty();
        }
        String name = new Commands("", Site.Commands.ON_THE_PATH)
                .configuration(List.of())
                .text("ClusterName");
        if (!Run.isClusterName(name)) {
            throw new IOException("'scontrol show config' gives no usable ClusterName");
        }
        return Optional.of(name);
    }

    Configuration config() throws IOException {
        return known().config();
    }

    ClusterFact.Settings settings() throws IOException {
        return config().toFact(cluster, ZoneOffset.UTC);
    }

    /** Three calls, and a fourth for what only scontrol tells of jobs, if that is needed. */
    @Override
    public void controller(Findings findings) throws IOException {
        Found found = new Found(findings);
        Intake intake = Intake.live(cluster, found);
        String delimiter = delimiter();
        List<SqueueListing> jobs = new ArrayList<>();
        run(
                ofController("scontrol", "-a", "--local", "show", "partitions"),
                out -> new ScontrolReader().read(new Lines(out), intake));
        run(
                ofController("squeue", "-a", "--local", "-h", "-t", "all", "-O", SqueueListing.format(delimiter)),
                out -> jobs.add(new SqueueListing(out, delimiter, intake)));
        run(
                ofController("scontrol", "-a", "--local", "-d", "show", "nodes"),
                out -> new ScontrolReader().read(new Lines(out), intake));
        SqueueListing listing = jobs.get(0);
        if (listing.hasResizedJobs()
                || found.nodes.stream()
                        .anyMatch(node -> node.allocatedCpus() > 0
                                && !node.untrackedGpus().isEmpty())) {
            run(ofController("scontrol", "-a", "--local", "-d", "-o", "show", "jobs"), listing::addDetails);
        }
        listing.passOn();
    }

    @Override
    public void accounts(Findings findings) throws IOException {
        for (List<String> listing : List.of(
                List.of("assoc", "cluster=" + cluster, "format=" + Exports.ASSOCIATION_COLUMNS),
                List.of("qos", "format=Name,Priority,UsageFactor"),
                List.of("user", "cluster=" + cluster, "format=User,DefaultAccount"),
                List.of("account", "withcoord", "format=Account,Coordinators"))) {
            run(
                    join(List.of("sacctmgr", "-P", "show"), listing),
                    out -> new SacctmgrListing().read(new Lines(out), Intake.live(cluster, findings)));
        }
    }

    @Override
    public void shares(Findings findings) throws IOException {
        if (settings().priority().multifactor()) {
            run(
                    ofController(
                            "sshare",
                            "-a",
                            "-m",
                            "-P",
                            "-o",
                            "Account,User,Partition,NormShares,RawUsage,FairShare,LevelFS"),
                    out -> new SshareListing().read(new Lines(out), Intake.live(cluster, findings)));
        }
    }

    /** Runs a command of {@link Sacctmgr}, and returns its words: it tells of some failures with those alone. */
    String change(List<String> command) throws IOException {
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        Supplier<String> words =
                () -> said.toString(UTF_8).strip().replaceAll("\\s+", " ").replaceFirst("(.{400}).+", "$1...");
        try {
            Program.run(
                    command.get(0), builder(command).redirectErrorStream(true), PATIENCE, out -> out.transferTo(said));
        } catch (IOException e) {
            throw new IOException(e.getMessage() + ": " + words.get(), e);
        }
        return words.get();
    }

    Map<String, String> jobLimits() throws IOException {
        List<String> listing =
                List.of("sacctmgr", "-nP", "show", "assoc", "cluster=" + cluster, "format=User,GrpJobs,Account");
        Map<String, String> limits = Program.text("sacctmgr", builder(listing), PATIENCE)
                .lines()
                .map(line -> line.split("\\|", 3))
                .filter(fields -> fields.length == 3 && fields[0].isEmpty())
                .collect(Collectors.toMap(fields -> fields[2], fields -> fields[1], (first, again) -> first));
        if (limits.isEmpty()) {
            throw new IOException("slurmdbd lists no associations");
        }
        return limits;
    }

    /** The second at which the job's run began, if it is running. */
    Optional<String> startOfRunning(String job) throws IOException {
        return text(ofController("squeue", "-a", "--local", "-h", "-tRUNNING", "-o", "%i %S"))
                .lines()
                .filter(line -> line.startsWith(job + " "))
                .map(line -> line.substring(job.length() + 1))
                .findFirst();
    }

    String changeJob(List<String> command) throws IOException {
        return change(ofController(command.get(0), command.stream().skip(1).toArray(String[]::new)));
    }

    @Override
    public void runs(long from, long to, Findings findings) throws IOException {
        // With -p every field ends in the delimiter, so a line end in a job's name ends no record.
        List<String> sacct = List.of(
                "sacct",
                "-a",
                "-D",
                "-p",
                "--noconvert",
                "--delimiter=" + delimiter(),
                "-M",
                cluster,
                "-S",
                moment(from),
                "-E",
                moment(to + 1),
                "-o",
                Exports.RUN_COLUMNS);
        // Only a query by state finds jobs that were cancelled before they became eligible.
        for (List<String> command : List.of(sacct, join(sacct, List.of("-s", "CANCELLED")))) {
            Intake intake = Intake.live(cluster, findings);
            run(command, out -> new SacctReader().read(new Lines(out), intake));
        }
    }

    @Override
    public Sight sightOfController() throws IOException {
        return sight(config(), Set.of("jobs", "nodes", "partitions"));
    }

    @Override
    public Sight sightOfAccounting() throws IOException {
        if (USER.equals("root")) {
            return Sight.ALL;
        }
        // The client's own settings come first.
        String[] listed = text(List.of("sacctmgr", "show", "config")).split("SlurmDBD configuration", 2);
        return listed.length < 2
                ? byPrivilege(Sight.Extent.UNKNOWN)
                : sight(Configuration.ofListing(listed[1]), Set.of("jobs", "users", "accounts"));
    }

    @Override
    public long clock() throws IOException {
        Matcher time = Pattern.compile("sdiag output at .*\\((\\d+)\\)").matcher(text(ofController("sdiag")));
        if (!time.find()) {
            throw new IOException("sdiag does not tell the controller's time");
        }
        return Long.parseLong(time.group(1));
    }

    private Sight sight(Configuration config, Set<String> needed) throws IOException {
        boolean seesAll = Collections.disjoint(config.privateData(), needed)
                || USER.equals("root")
                || config.text("SlurmUser").startsWith(USER + "(");
        return seesAll ? Sight.ALL : byPrivilege(Sight.Extent.OWN);
    }

    private Sight byPrivilege(Sight.Extent otherwise) throws IOException {
        String[] user = text(List.of(
                        "sacctmgr",
                        "-nP",
                        "show",
                        "user",
                        "name=" + USER,
                        "withcoord",
                        "format=AdminLevel,Coordinators"))
                .strip()
                .split("\\|", 2);
        return Sight.isPrivileged(user[0])
                ? Sight.ALL
                : new Sight(otherwise, USER, Set.copyOf(List.of(user[user.length - 1].split(","))));
    }

    private synchronized Controller known() throws IOException {
        if (controller == null || Instant.now().isAfter(controller.readAt().plus(CONFIG_LIFE))) {
            List<String> address = controller == null ? List.of() : controller.address();
            Configuration config = configuration(address);
            if (!config.text("ClusterName").equals(cluster)) {
                address = List.of("-M", cluster);
                config = configuration(address);
            }
            controller = new Controller(config, address, Instant.now());
        }
        return controller;
    }

    private Configuration configuration(List<String> address) throws IOException {
        return Configuration.ofListing(text(join(join(List.of("scontrol"), address), List.of("show", "config"))));
    }

    private List<String> ofController(String program, String... arguments) throws IOException {
        return join(join(List.of(program), known().address()), List.of(arguments));
    }

    private void run(List<String> command, Program.Output output) throws IOException {
        Program.run(command.get(0), builder(command), PATIENCE, output);
    }

    private String text(List<String> command) throws IOException {
        return Program.text(command.get(0), builder(command), QUICK);
    }

    private ProcessBuilder builder(List<String> command) {
        List<String> line = new ArrayList<>(command);
        if (settings.bin() != null) {
            line.set(0, settings.bin().resolve(line.get(0)).toString());
        }
        ProcessBuilder builder = new ProcessBuilder(line);
        Map<String, String> environment = builder.environment();
        // People set these to narrow or reshape their own listings.
        environment
                .keySet()
                .removeIf(name ->
                        name.matches("(SQUEUE|SACCT|SACCTMGR|SCONTROL|SSHARE|SCANCEL)_.*|SLURM_(CLUSTERS|JSON|YAML)"));
        environment.putAll(Map.of("SLURM_TIME_FORMAT", "%s", "SLURM_BITSTR_LEN", "0", "TZ", "UTC"));
        if (settings.slurmConf() != null) {
            environment.put("SLURM_CONF", settings.slurmConf().toString());
        }
        return builder;
    }

    /** One that no user can have put into a job's name beforehand. Its first character occurs in it only once. */
    private static String delimiter() {
        String marks = "!#$&*+/<=>?@^~";
        return "|"
                + RANDOM.ints(12, 0, marks.length())
                        .mapToObj(i -> marks.substring(i, i + 1))
                        .collect(Collectors.joining());
    }

    private static String moment(long second) {
        return MOMENT.format(Instant.ofEpochSecond(second));
    }

    private static List<String> join(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
