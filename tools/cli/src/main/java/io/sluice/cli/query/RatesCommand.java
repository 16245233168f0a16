package io.sluice.cli.query;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.Api;
import io.sluice.cli.Subcommand;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "rates",
        description = "List the rate cards, or show, preview, add or remove one.",
        subcommands = {
            RatesCommand.Show.class,
            RatesCommand.Preview.class,
            RatesCommand.Add.class,
            RatesCommand.Remove.class
        })
public final class RatesCommand extends QueryCommand {
    private static final String CARDS = "rate-cards";
    private static final String[] COLUMNS = {"from", "to", "source", "pricePerUnit", "currency", "vatPercent", "rates"};

    RatesCommand() {
        super(CARDS, COLUMNS);
    }

    private static JsonNode send(Api api, String path, Map<String, String> parameters, Path file) throws IOException {
        try (InputStream card = Files.newInputStream(file)) {
            return api.call("POST", CARDS + "/" + path, parameters, new Http.Body("application/yaml", card));
        }
    }

    @Command(name = "show", description = "Print a card as YAML, which 'rates add' takes.")
    static final class Show extends Subcommand {
        @Option(
                names = "--on",
                paramLabel = "DATE",
                description = "The card of this day, such as 2026-03-10. Default: the latest.")
        LocalDate on = LocalDate.MAX;

        @Override
        public Integer call() throws IOException {
            String card = "";
            for (JsonNode row : api().get(CARDS, Map.of()).path("rows")) {
                if (!row.hasNonNull("from")
                        || !LocalDate.parse(row.path("from").asText()).isAfter(on)) {
                    card = row.path("card").asText();
                }
            }
            out().print(card);
            return 0;
        }
    }

    @Command(
            name = "preview",
            description =
                    "Show what a card would have cost each account last year, or in another period. Nothing changes.")
    static final class Preview extends QueryCommand {
        @Parameters(paramLabel = "FILE")
        Path file = Path.of("");

        @Mixin
        QueryCommands.Period period = new QueryCommands.Period();

        Preview() {
            super(CARDS);
        }

        @Override
        public Integer call() throws IOException {
            show(send(api(), "preview", parameters(), file));
            return 0;
        }
    }

    @Command(
            name = "add",
            description =
                    "Add a card, in place of any of the same date. A key that it lacks stays as it is on that day.")
    static final class Add extends QueryCommand {
        @Parameters(paramLabel = "FILE")
        Path file = Path.of("");

        @Option(
                names = "--from",
                required = true,
                paramLabel = "DATE",
                description = "The day on which it takes effect.")
        String from = "";

        Add() {
            super(CARDS, COLUMNS);
        }

        @Override
        public Integer call() throws IOException {
            show(send(api(), Http.encode(from), Map.of(), file));
            return 0;
        }
    }

    @Command(name = "remove", description = "Remove a card, so that the one before it holds on.")
    static final class Remove extends QueryCommand {
        @Parameters(paramLabel = "DATE", description = "The day on which it takes effect.")
        String from = "";

        Remove() {
            super(CARDS, COLUMNS);
        }

        @Override
        public Integer call() throws IOException {
            show(api().call("DELETE", CARDS + "/" + Http.encode(from), Map.of(), null));
            return 0;
        }
    }
}
