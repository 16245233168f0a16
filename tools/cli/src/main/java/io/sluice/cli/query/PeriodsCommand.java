package io.sluice.cli.query;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.output.Format;
import io.sluice.cli.output.Output;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "periods",
        description = "List the closings of months, or draft, review and issue a month's invoices.",
        subcommands = {PeriodsCommand.Draft.class, PeriodsCommand.Review.class, PeriodsCommand.Issue.class})
public final class PeriodsCommand extends QueryCommand {
    PeriodsCommand() {
        super("periods");
    }

    abstract static class Step extends InvoiceListing {
        @Parameters(paramLabel = "MONTH", description = "Such as 2026-12.")
        String month = "";

        @Override
        public Integer call() throws IOException {
            return post(
                    "periods/" + Http.encode(month) + "/"
                            + parsed().commandSpec().name(),
                    Map.of());
        }

        @Override
        void show(JsonNode report) throws IOException {
            if (format == Format.TABLE && report.path("rows").isEmpty()) {
                out().println(Output.summary(report.path("total")));
                tellNotes(report);
            } else {
                super.show(report);
            }
        }
    }

    @Command(
            name = "draft",
            description = "Draft the invoices for all that is not yet invoiced up to the end of a month.")
    static final class Draft extends Step {}

    abstract static class OfDraft extends Step {
        @Option(names = "--draft", paramLabel = "N", description = "Only if no other draft has replaced this one.")
        String draft = "";
    }

    @Command(name = "review", description = "Record that you have checked the draft.")
    static final class Review extends OfDraft {}

    @Command(name = "issue", description = "Number and date the reviewed invoices, which never change after that.")
    static final class Issue extends OfDraft {
        @Option(names = "--reason", paramLabel = "TEXT", description = "Why an admin closes over gaps in the data.")
        String reason = "";
    }
}
