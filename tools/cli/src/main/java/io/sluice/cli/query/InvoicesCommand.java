package io.sluice.cli.query;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "invoices",
        description =
                "List invoices and credit notes, show one, or trace a job to its lines. 'sluice report invoice' gives the document.",
        subcommands = {InvoicesCommand.Show.class, InvoicesCommand.Trace.class, InvoicesCommand.Cancel.class})
public final class InvoicesCommand extends InvoiceListing {
    private static final String[] OF_RUNS = {
        "invoice",
        "number",
        "line",
        "month",
        "account",
        "cluster",
        "job",
        "user",
        "seconds",
        "serviceUnits",
        "arithmetic"
    };

    @Option(names = "--period", paramLabel = "MONTH", description = "Only those of this month's closing.")
    String period = "";

    @Option(names = "--payer", paramLabel = "ID", description = "Only this payer's.")
    String payer = "";

    @Command(name = "show", description = "Show an invoice's lines, or the runs behind one.")
    static final class Show extends InvoiceListing {
        @Parameters(index = "0", paramLabel = "INVOICE", description = "Its number or id.")
        String id = "";

        @Parameters(index = "1", paramLabel = "LINE", arity = "0..1", description = "The number of a line.")
        @Nullable
        String line;

        @Override
        public Integer call() throws IOException {
            show(api().get(
                            "invoices/" + Http.encode(id) + (line == null ? "" : "/lines/" + Http.encode(line)),
                            Map.of()));
            return 0;
        }

        @Override
        List<String> columns(JsonNode report) {
            return line == null ? List.of() : List.of(OF_RUNS);
        }
    }

    @Command(
            name = "cancel",
            description = "Issue a credit note for all of an invoice. The next draft has its lines anew.")
    static final class Cancel extends InvoiceListing {
        @Parameters(paramLabel = "INVOICE", description = "Its number.")
        String id = "";

        @Option(
                names = "--reason",
                required = true,
                paramLabel = "TEXT",
                description = "It is printed on the credit note.")
        String reason = "";

        @Override
        public Integer call() throws IOException {
            return post("invoices/" + Http.encode(id) + "/cancellation", Map.of());
        }

        @Override
        List<String> columns(JsonNode report) {
            return List.of();
        }
    }

    @Command(name = "trace", description = "Show the lines that a job's runs are on.")
    static final class Trace extends QueryCommand {
        @Parameters(paramLabel = "JOB", description = "Such as 123 or 123_4.")
        String job = "";

        @Mixin
        QueryCommands.OfCluster cluster = new QueryCommands.OfCluster();

        Trace() {
            super("invoices/lines", OF_RUNS);
        }

        @Override
        Map<String, String> parameters() {
            Map<String, String> parameters = super.parameters();
            parameters.put("job", job);
            return parameters;
        }
    }

    @Command(
            name = "statement",
            description =
                    "Show an account's charges and credits in the lines of an invoice, whether or not it has a payer.")
    public static final class Statement extends QueryCommand {
        @Mixin
        QueryCommands.Filter filter = new QueryCommands.Filter();

        Statement() {
            super(
                    "statements",
                    "kind",
                    "month",
                    "account",
                    "cluster",
                    "item",
                    "runs",
                    "serviceUnits",
                    "price",
                    "amount",
                    "description");
        }
    }
}
