package io.sluice.cli.lifecycle;

import io.sluice.cli.Subcommand;
import io.sluice.launcher.DataFolder;
import io.sluice.launcher.Installation;
import io.sluice.launcher.Launcher;
import io.sluice.launcher.Ports;
import io.sluice.launcher.Running;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code up} and {@code demo} share. */
abstract class StartCommand extends Subcommand {
    /** Marks a folder of simulated data, which real data must not join. */
    static final String DEMO = "demo";

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The API's port. The servers take the next ones. Default: the last used, or 8080.")
    @Nullable
    Integer port;

    @Option(names = "--detach", description = "Return when it is ready, and leave it running.")
    boolean detach;

    @Option(names = "--split", description = "Run each service in a JVM of its own.")
    boolean split;

    @Option(names = "--as-detached", hidden = true)
    boolean isDetached;

    abstract DataFolder folder() throws IOException;

    abstract @Nullable Path siteFile(DataFolder data, Ports ports) throws IOException;

    /** Called once it is up, in the process that the user sees. */
    abstract void welcome(DataFolder data, Running running) throws IOException, InterruptedException;

    @Override
    public Integer call() throws IOException, InterruptedException {
        DataFolder data = folder();
        boolean isNew = !data.exists();
        Ports ports = new Ports(
                port != null ? port : data.recall("port").map(Integer::parseInt).orElse(Ports.DEFAULT));
        Path siteFile = siteFile(data, ports);
        Launcher launcher = new Launcher(Installation.current(), new Launcher.Plan(data, siteFile, ports, split));
        if (!isDetached && isNew) {
            err().println("sluice: setting up " + data.root() + "; the first start takes about a minute");
        }
        prepare(data, ports);
        Running running = detach ? launcher.startDetached(detachedArguments(data, siteFile, ports)) : launcher.start();
        if (!detach) {
            accompany(data, running);
        }
        if (!isDetached) {
            data.remember("port", Integer.toString(ports.api()));
            out().println("Sluice is up at " + running.api() + ", with its data in " + data.root());
            welcome(data, running);
            out().println(
                            detach
                                    ? "Stop it with './sluice down"
                                            + (parsed().hasMatchedOption("--data") ? " --data " + data.root() : "")
                                            + "'."
                                    : "Stop it with Ctrl-C.");
            out().flush();
        }
        if (!detach) {
            launcher.supervise(news -> err().println("sluice: " + news));
        }
        return 0;
    }

    /** Called when the site's file has been accepted, before anything starts. */
    void prepare(DataFolder data, Ports ports) throws IOException {}

    /** Called once it is up, in the process that stays. */
    void accompany(DataFolder data, Running running) {}

    abstract List<String> ownArguments(@Nullable Path siteFile);

    private List<String> detachedArguments(DataFolder data, @Nullable Path siteFile, Ports ports) {
        List<String> arguments = new ArrayList<>(ownArguments(siteFile));
        arguments.addAll(
                List.of("--as-detached", "--data=" + data.root(), "--port=" + ports.api(), "--split=" + split));
        return arguments;
    }
}
