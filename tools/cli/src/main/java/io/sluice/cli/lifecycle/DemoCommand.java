package io.sluice.cli.lifecycle;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.Api;
import io.sluice.cli.imports.Upload;
import io.sluice.contracts.Role;
import io.sluice.launcher.DataFolder;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Http;
import io.sluice.launcher.Installation;
import io.sluice.launcher.Running;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(name = "demo", description = "Start Sluice on a small simulated site, in a data folder of its own.")
public final class DemoCommand extends StartCommand {
    private static final Map<String, Map<String, Object>> LOGINS = new TreeMap<>(Map.of(
            "admin", Map.of("roles", List.of(Role.ADMIN)),
            "finance", Map.of("roles", List.of(Role.FINANCE)),
            "professor", Map.of("roles", List.of(Role.PI), "accounts", List.of("science")),
            "student", Map.of("roles", List.of(Role.USER), "slurmUser", "bruno")));

    @Override
    DataFolder folder() throws IOException {
        DataFolder data = folderOr("sluice-demo");
        if (data.exists() && data.recall(DEMO).isEmpty()) {
            throw new Failure(data.root() + " holds real data; name another folder for the demo with --data");
        }
        return data;
    }

    @Override
    Path siteFile(DataFolder data) {
        return file("site.yaml");
    }

    @Override
    void prepare(DataFolder data) throws IOException {
        data.create();
        data.remember(DEMO, "");
    }

    @Override
    List<String> ownArguments(@Nullable Path siteFile) {
        return List.of("demo");
    }

    @Override
    void welcome(DataFolder data, Running running) throws IOException, InterruptedException {
        Api api = Api.asOperator(running, data);
        for (String name : List.of("partitions.json", "qos.json", "associations.json", "nodes.json", "history.txt")) {
            Upload upload = new Upload(api, file(name));
            upload.await(upload.send(Map.of("cluster", "demo")));
        }
        out().println("\nAll of its jobs and people are simulated. Logins, new at each start:");
        for (Map.Entry<String, Map<String, Object>> login : LOGINS.entrySet()) {
            api.send("DELETE", "users/" + login.getKey(), Map.of(), null);
            JsonNode made = api.call("POST", "users/" + login.getKey(), Map.of(), Http.Body.json(login.getValue()));
            out().printf("  %-10s %s%n", login.getKey(), made.path("password").asText());
        }
        out().println("\nTry:");
        for (String command : List.of(
                "usage --by account", "charges --by user", "fairshare", "gpus", "violations", "token --user student")) {
            out().println("  ./sluice " + command);
        }
    }

    private static Path file(String name) {
        return Installation.current().home().resolve("examples/demo").resolve(name);
    }
}
