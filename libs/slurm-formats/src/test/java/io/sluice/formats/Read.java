package io.sluice.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.contracts.StorageReport;
import io.sluice.contracts.Tres;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** All that one file held. */
public record Read(List<Run> runs, List<ClusterFact> facts, List<StorageReport> storage, Reading reading) {
    public static final Path SAMPLES = Path.of(System.getProperty("sluice.root"), "tests/samples");

    /** sonar's columns. */
    public static final String LAYOUT_S =
            "JobID,JobIDRaw,User,Account,State,Start,End,AveCPU,AveDiskRead,AveDiskWrite,AveRSS,AveVMSize,"
                    + "ElapsedRaw,ExitCode,Layout,MaxRSS,MaxVMSize,MinCPU,ReqCPUS,ReqMem,ReqNodes,Reservation,Submit,Suspended,"
                    + "SystemCPU,TimelimitRaw,UserCPU,NodeList,Partition,AllocTRES,Priority,JobName";

    public static Read sample(String name) throws IOException {
        return bytes(Files.readAllBytes(SAMPLES.resolve(name)), "lab", "UTC");
    }

    /** Another project's file. The test is skipped where those are absent. */
    public static Path publicFile(String name) {
        Path file = Path.of(System.getProperty("sluice.root"), "../shared/samples/public", name);
        assumeTrue(Files.exists(file), "skipped: the public samples are not beside the checkout");
        return file;
    }

    public static Read text(String text) throws IOException {
        return bytes(text.getBytes(UTF_8), "lab", "UTC");
    }

    public static Read bytes(byte[] file, String cluster, String zone) throws IOException {
        return bytes(file, SlurmFile.Options.parse(cluster, zone, null, false));
    }

    static Read dryRun(Path file, String columns) throws IOException {
        return bytes(Files.readAllBytes(file), SlurmFile.Options.parse("lab", "UTC", columns, true));
    }

    public static Read bytes(byte[] file, SlurmFile.Options options) throws IOException {
        List<Run> runs = new ArrayList<>();
        List<ClusterFact> facts = new ArrayList<>();
        List<StorageReport> storage = new ArrayList<>();
        Reading reading = SlurmFile.read(
                new ByteArrayInputStream(file),
                options,
                SlurmFile.Parents.UNKNOWN,
                runs::add,
                facts::add,
                storage::add);
        return new Read(runs, facts, storage, reading);
    }

    public Run job(String id) {
        return runs.stream().filter(run -> run.job().equals(id)).findFirst().orElseThrow();
    }

    public <T extends ClusterFact> List<T> facts(Class<T> kind) {
        return facts.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    long seconds(ToLongFunction<Tres> resource) {
        return runs.stream()
                .mapToLong(run -> run.activeSeconds() * resource.applyAsLong(run.allocated()))
                .sum();
    }
}
