package io.sluice.cli.lifecycle;

import static java.util.Objects.requireNonNull;

import io.sluice.cli.Api;
import io.sluice.launcher.DataFolder;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Ports;
import io.sluice.launcher.Processes;
import io.sluice.launcher.Running;
import io.sluice.simulator.Simulator;
import io.sluice.simulator.office.Office;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(name = "demo", description = "Start Sluice on a simulated university, in a data folder of its own.")
public final class DemoCommand extends StartCommand {
    private @Nullable Simulator simulator;

    @Override
    DataFolder folder() throws IOException {
        DataFolder data = folderOr("sluice-demo");
        if (data.exists() && data.recall(DEMO).isEmpty()) {
            throw new Failure(data.root() + " holds real data; name another folder for the demo with --data");
        }
        return data;
    }

    /** The files of a demo that is up stay as they are, and the launcher refuses to start a second. */
    @Override
    Path siteFile(DataFolder data, Ports ports) throws IOException {
        data.create();
        data.remember(DEMO, "");
        if (!new Processes(data).isUp()) {
            Simulator.install(data, ports.simulator());
            data.remember(LocalSite.SITE_FILE, Simulator.siteFile(data).toString());
        }
        return Simulator.siteFile(data);
    }

    /** The collector reads the history while Keycloak still starts. */
    @Override
    void prepare(DataFolder data, Ports ports) throws IOException {
        if (!detach && !new Processes(data).isUp()) {
            Ports.requireFree(ports.simulator(), "the simulator");
            simulator = new Simulator(data, ports.simulator(), InstantSource.system(), this::say);
        }
    }

    @Override
    void accompany(DataFolder data, Running running) {
        requireNonNull(simulator)
                .startAgents(Api.asOperator(running, data)::call, running.api(), news -> say("sluice: " + news));
    }

    @Override
    List<String> ownArguments(@Nullable Path siteFile) {
        return List.of("demo");
    }

    @Override
    void welcome(DataFolder data, Running running) throws IOException, InterruptedException {
        Office office = new Office(
                data, Api.asOperator(running, data)::call, Simulator.origin(data), doing -> say("- " + doing));
        office.open();
        String logins = office.renewLogins().entrySet().stream()
                .map(login -> "  %-10s %s\n".formatted(login.getKey(), login.getValue()))
                .collect(Collectors.joining());
        say("""

                All of this university's clusters, jobs and people are simulated. Its chat messages appear %s.
                Try './sluice queue', 'gpus', 'violations --open', 'budgets' or 'advise --cluster research'.

                The dashboard is at %s/ with these logins, new at each start:
                %s""".formatted(detach ? "in " + data.log(Processes.LAUNCHER) : "here", running.api(), logins));
    }

    private void say(String text) {
        out().println(text);
        out().flush();
    }
}
