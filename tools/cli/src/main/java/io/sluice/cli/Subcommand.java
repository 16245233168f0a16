package io.sluice.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sluice.launcher.DataFolder;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Processes;
import io.sluice.launcher.Running;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** What every command has: the data folder, and somewhere to write. */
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
        boolean starting = new Processes(data).isUp();
        return Running.in(data)
                .orElseThrow(() -> new Failure(
                        starting
                                ? "Sluice is still starting on " + data.root()
                                : "Sluice is not running on " + data.root() + "; start it with 'sluice up'"));
    }

    /** With SLUICE_TOKEN it acts as that token's login, and with SLUICE_URL too it needs no data folder. */
    protected Api api() throws IOException {
        String token = System.getenv("SLUICE_TOKEN");
        String address = System.getenv("SLUICE_URL");
        if (token != null) {
            return new Api(
                    address != null
                            ? URI.create(address.replaceFirst("/$", ""))
                            : running(data()).api(),
                    token::strip);
        }
        DataFolder data = data();
        return Api.asOperator(running(data), data);
    }

    private Optional<Path> named() {
        return Optional.ofNullable(((Sluice) requireNonNull(spec).root().userObject()).data)
                .filter(path -> !path.toString().isEmpty());
    }

    private static Path usual(String name) {
        return Path.of(
                requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")), ".local", "share", name);
    }
}
