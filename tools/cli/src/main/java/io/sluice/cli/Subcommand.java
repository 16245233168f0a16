package io.sluice.cli;

import static java.util.Objects.requireNonNull;

import io.sluice.cli.client.Environment;
import io.sluice.cli.client.Server;
import io.sluice.launcher.DataFolder;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Processes;
import io.sluice.launcher.Running;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** What every command has: the data folder or server, and somewhere to write. */
public abstract class Subcommand implements Callable<Integer> {
    @CommandLine.Spec
    CommandLine.Model.@Nullable CommandSpec spec;

    protected PrintWriter out() {
        return requireNonNull(spec).commandLine().getOut();
    }

    protected PrintWriter err() {
        return requireNonNull(spec).commandLine().getErr();
    }

    protected CommandLine.ParseResult parsed() {
        return requireNonNull(spec).commandLine().getParseResult();
    }

    /** The folder that the user named, or else the usual one with this name. */
    protected DataFolder folderOr(String usualName) {
        return new DataFolder(named().orElseGet(() -> usual(usualName)));
    }

    /** The folder of the Sluice to talk to: unless the user named one, the demo's if only that is up. */
    protected DataFolder data() throws IOException {
        DataFolder data = folderOr("sluice");
        DataFolder demo = folderOr("sluice-demo");
        if (named().isEmpty()
                && !new Processes(data).isUp()
                && !new Processes(demo).alive().isEmpty()) {
            err().println("sluice: this is the demo, whose data is simulated");
            return demo;
        }
        return data;
    }

    protected Running running(DataFolder data) throws IOException {
        if (!data.exists() && named().isEmpty() && environment().namesFile()) {
            throw new Failure("this needs Sluice's data folder, on the server's host");
        }
        boolean starting = new Processes(data).isUp();
        return Running.in(data)
                .orElseThrow(() -> new Failure(
                        starting
                                ? "Sluice is still starting on " + data.root()
                                : "Sluice is not running on " + data.root() + "; start it with 'sluice up'"));
    }

    protected Api api() throws IOException {
        Target target = target();
        Optional<String> given = environment().token();
        return new Api(target.server(), given.isPresent() ? given::get : target.tokens(environment()));
    }

    /** The first of: SLUICE_URL, a named data folder, SLUICE_CLIENT, a usual data folder that is up, the host's client file. */
    protected Target target() throws IOException {
        Optional<Server> server = environment().serverOfUrl();
        if (server.isEmpty() && named().isEmpty() && (environment().namesFile() || !isUsualUp())) {
            server = environment().serverOfFile();
        }
        if (server.isPresent()) {
            return new Target(server.get(), null);
        }
        DataFolder data = data();
        Running running = running(data);
        return new Target(new Server(running.api(), null), () -> running.realm().operatorToken(data));
    }

    protected Environment environment() {
        return Environment.current();
    }

    private boolean isUsualUp() throws IOException {
        return new Processes(folderOr("sluice")).isUp() || new Processes(folderOr("sluice-demo")).isUp();
    }

    private Optional<Path> named() {
        return Optional.ofNullable(((Sluice) requireNonNull(spec).root().userObject()).data)
                .filter(path -> !path.toString().isEmpty());
    }

    private Path usual(String name) {
        return environment().home().resolve(".local/share").resolve(name);
    }
}
