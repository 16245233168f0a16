package io.sluice.cli.lifecycle;

import static java.util.Objects.requireNonNullElse;

import io.sluice.cli.Subcommand;
import io.sluice.cli.output.Format;
import io.sluice.cli.output.Output;
import io.sluice.launcher.DataFolder;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Http;
import io.sluice.site.Site;
import io.sluice.slurm.Check;
import io.sluice.slurm.Doctor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "doctor",
        description =
                "Check the site's clusters for what would make figures wrong or missing. Needs no server. Exits with 1 on an error.")
public final class DoctorCommand extends Subcommand {
    @Option(names = "--config", paramLabel = "FILE", description = "The site's YAML file. Default: the last used.")
    @Nullable
    Path config;

    @Option(names = "--cluster", paramLabel = "NAME", description = "Only this cluster.")
    @Nullable
    String cluster;

    @Option(names = "--format", description = "table, csv or json.")
    Format format = Format.TABLE;

    @Override
    public Integer call() throws IOException {
        DataFolder data = folderOr("sluice");
        LocalSite local = LocalSite.of(LocalSite.file(config, data), data);
        List<Site.Cluster> chosen = local.site().clusters().stream()
                .filter(one -> cluster == null || cluster.equals(one.name()))
                .toList();
        if (chosen.isEmpty()) {
            throw new Failure(
                    cluster != null && local.failure() == null
                            ? "the site has no cluster " + cluster
                            : requireNonNullElse(local.failure(), "Slurm's commands are not on the PATH")
                                    + "; put them there, or name a source in the site's file (docs/sources.md)");
        }
        List<Check> checks =
                chosen.stream().flatMap(one -> Doctor.examine(one).stream()).toList();
        Output output = format.to(out(), List.of());
        for (Check check : checks) {
            output.row(Http.JSON.valueToTree(check));
        }
        long errors = count(checks, Check.Status.ERROR);
        output.finish(Http.JSON
                .createObjectNode()
                .put("errors", errors)
                .put("warnings", count(checks, Check.Status.WARNING)));
        if (errors > 0) {
            Check first = checks.stream()
                    .filter(check -> check.status() == Check.Status.ERROR)
                    .findFirst()
                    .orElseThrow();
            throw new Failure(first.cluster() + ": " + Output.printable(first.detail()));
        }
        return 0;
    }

    private static long count(List<Check> checks, Check.Status status) {
        return checks.stream().filter(check -> check.status() == status).count();
    }
}
