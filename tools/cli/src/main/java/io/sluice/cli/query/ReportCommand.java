package io.sluice.cli.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.cli.Subcommand;
import io.sluice.contracts.Labels;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description =
                "Save a report, statement or invoice as PDF, XLSX, CSV or JSON, or have one mailed on a schedule.",
        subcommands = {
            ReportCommand.Usage.class,
            ReportCommand.Facility.class,
            ReportCommand.Statement.class,
            ReportCommand.Invoice.class,
            SchedulesCommand.class
        })
public final class ReportCommand {
    enum FileFormat {
        PDF,
        XLSX,
        CSV,
        JSON;

        /** As completion offers it. */
        @Override
        public String toString() {
            return Labels.of(this);
        }
    }

    abstract static class Download extends Subcommand {
        @Option(
                names = "--format",
                description = "pdf, xlsx, csv or json. Default: by the ending of --out, or else pdf.")
        @Nullable
        FileFormat format;

        @Option(
                names = "--out",
                paramLabel = "FILE",
                description = "The file to write. Without it, CSV and JSON are printed.")
        @Nullable
        Path out;

        abstract String resource();

        @Override
        public Integer call() throws IOException {
            FileFormat chosen = format != null
                    ? format
                    : Stream.of(FileFormat.values())
                            .filter(one ->
                                    String.valueOf(out).toUpperCase(Locale.ROOT).endsWith("." + one))
                            .findFirst()
                            .orElse(FileFormat.PDF);
            if (out == null && (chosen == FileFormat.PDF || chosen == FileFormat.XLSX)) {
                throw new Failure(
                        "say with --out where to write the " + chosen.name() + " file, or print --format csv or json");
            }
            if (out != null && Files.isDirectory(out)) {
                throw new Failure(out + " is a folder; --out takes a file");
            }
            Map<String, String> parameters = QueryCommand.parameters(parsed());
            parameters.put("format", Labels.of(chosen));
            try (InputStream in = api().stream("reports/" + resource(), parameters)) {
                byte[] content = in.readAllBytes();
                if (out == null) {
                    out().println(new String(content, UTF_8).stripTrailing());
                } else {
                    err().println("Wrote " + Files.write(out, content));
                }
            }
            return 0;
        }
    }

    static final class OfAccounts extends QueryCommands.OfCluster {
        @Option(names = "--account", paramLabel = "NAME", description = "Only this account and all below it.")
        String account = "";
    }

    @Command(name = "usage", description = "A professor's or project's usage report. Default: last calendar year.")
    static final class Usage extends Download {
        @Mixin
        OfAccounts accounts = new OfAccounts();

        @Option(names = "--user", paramLabel = "NAME", description = "Only this user.")
        String user = "";

        @Mixin
        QueryCommands.Period period = new QueryCommands.Period();

        @Override
        String resource() {
            return "usage";
        }
    }

    @Command(name = "facility", description = "The facility's report, for admins. Default: last calendar year.")
    static final class Facility extends Download {
        @Mixin
        OfAccounts accounts = new OfAccounts();

        @Mixin
        QueryCommands.Period period = new QueryCommands.Period();

        @Override
        String resource() {
            return "facility";
        }
    }

    @Command(name = "statement", description = "An account's charges, for information. Default: last month.")
    static final class Statement extends Download {
        @Mixin
        QueryCommands.OfCluster cluster = new QueryCommands.OfCluster();

        @Option(
                names = "--account",
                required = true,
                paramLabel = "NAME",
                description = "The account, with all below it.")
        String account = "";

        @Mixin
        QueryCommands.Period period = new QueryCommands.Period();

        @Override
        String resource() {
            return "statement";
        }
    }

    @Command(name = "invoice", description = "An invoice or a credit note.")
    static final class Invoice extends Download {
        @Parameters(paramLabel = "ID", description = "Its id or its number.")
        String id = "";

        @Override
        String resource() {
            return "invoices/" + Http.encode(id);
        }
    }
}
