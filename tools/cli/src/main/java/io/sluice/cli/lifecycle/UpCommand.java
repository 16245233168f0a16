package io.sluice.cli.lifecycle;

import static java.util.Objects.requireNonNull;

import io.sluice.cli.Api;
import io.sluice.contracts.Role;
import io.sluice.launcher.DataFolder;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Http;
import io.sluice.launcher.Ports;
import io.sluice.launcher.Running;
import io.sluice.site.Site;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "up", description = "Start Sluice, with Kafka, PostgreSQL and Keycloak unless the site has its own.")
public final class UpCommand extends StartCommand {

    private static final String ADMIN_MADE = "admin-made";

    @Option(names = "--config", paramLabel = "FILE", description = "The site's YAML file. Default: the last used.")
    @Nullable
    Path config;

    private @Nullable LocalSite local;

    @Override
    DataFolder folder() throws IOException {
        DataFolder data = folderOr("sluice");
        if (data.recall(DEMO).isPresent()) {
            throw new Failure(data.root() + " holds the demo's simulated data; name another folder with --data");
        }
        return data;
    }

    @Override
    @Nullable
    Path siteFile(DataFolder data, Ports ports) throws IOException {
        return LocalSite.file(config, data);
    }

    @Override
    void prepare(DataFolder data, Ports ports) throws IOException {
        if (!isDetached) {
            local = LocalSite.of(siteFile(data, ports), data);
            if (local.found() != null) {
                data.create();
                data.remember(DataFolder.FOUND_CLUSTER, local.found());
            }
        }
    }

    @Override
    List<String> ownArguments(@Nullable Path siteFile) {
        return siteFile == null ? List.of("up") : List.of("up", "--config=" + siteFile);
    }

    @Override
    void welcome(DataFolder data, Running running) throws IOException {
        Path siteFile = LocalSite.file(config, data);
        if (siteFile != null) {
            data.remember(LocalSite.SITE_FILE, siteFile.toString());
            out().println("The site's settings are from " + siteFile);
        }
        LocalSite site = requireNonNull(local);
        if (site.found() != null) {
            out().println("It follows the cluster " + site.found()
                    + " through Slurm's commands; 'sluice doctor' checks it.");
        } else if (site.site().namesNoSource()) {
            out().println("It follows no cluster: " + (site.failure() == null ? "" : site.failure() + "; ")
                    + "see docs/sources.md, or 'sluice import --help'.");
        }
        if (data.recall(ADMIN_MADE).isEmpty()) {
            Http.Reply admin = Api.asOperator(running, data)
                    .send(
                            "POST",
                            "users/admin",
                            Map.of("oneTime", "true"),
                            Http.Body.json(Map.of("roles", List.of(Role.ADMIN))));
            if (admin.status() != HttpURLConnection.HTTP_CONFLICT) {
                out().println("One-time login, not shown again: admin / "
                        + Api.accepted(admin).path("password").asText());
                out().println("The dashboard has you choose its lasting password.");
            }
            data.remember(ADMIN_MADE, "");
        }
        Site.Outside outside = site.site().outside();
        out().println("Open the dashboard at " + (outside == null ? running.api() : outside.url()));
    }
}
