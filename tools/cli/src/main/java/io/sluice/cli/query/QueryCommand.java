package io.sluice.cli.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.cli.Api;
import io.sluice.cli.Subcommand;
import io.sluice.cli.output.Format;
import io.sluice.cli.output.Output;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Asks one resource of the API. Each option that the user gives is passed on as the parameter of the same name. */
public abstract class QueryCommand extends Subcommand {
    private static final Set<String> OWN_OPTIONS = Set.of("--format", "--data", "--limit", "--out");

    @Option(names = "--format", description = "table, csv or json.")
    Format format = Format.TABLE;

    private final String resource;
    private final List<String> tableColumns;

    /** With no columns named, a table shows all. */
    protected QueryCommand(String resource, String... tableColumns) {
        this.resource = resource;
        this.tableColumns = List.of(tableColumns);
    }

    @Override
    public Integer call() throws IOException {
        show(api().get(resource, parameters()));
        return 0;
    }

    void show(JsonNode report) throws IOException {
        if (format == Format.TABLE) {
            report.path("rows").forEach(row -> reword((ObjectNode) row));
            if (report.path("total") instanceof ObjectNode total) {
                reword(total);
            }
        }
        Output output = format == Format.TABLE ? format.to(out(), columns(report)) : output();
        for (JsonNode row : report.path("rows")) {
            output.row(row);
        }
        output.finish(report.path("total"));
        if (format == Format.TABLE
                && report.path("rows").findValuesAsText("stale").contains("true")) {
            out().flush();
            err().println("sluice: no recent poll vouches for these rows; they are as last seen or imported");
        }
        tellNotes(report);
    }

    /** Puts a row or the total as a table shows it. */
    void reword(ObjectNode row) {}

    void tellNotes(JsonNode report) {
        out().flush();
        report.path("notes").forEach(note -> err().println("sluice: " + Output.printable(note.asText())));
    }

    /** Those of a table. */
    List<String> columns(JsonNode report) {
        return tableColumns;
    }

    Output output() {
        return format.to(out(), tableColumns);
    }

    Map<String, String> parameters() {
        return parameters(parsed());
    }

    static Map<String, String> parameters(CommandLine.ParseResult parsed) {
        Map<String, String> parameters = new LinkedHashMap<>();
        for (CommandLine.Model.OptionSpec option : parsed.matchedOptions()) {
            if (!OWN_OPTIONS.contains(option.longestName())) {
                parameters.put(option.longestName().substring(2), text(option.getValue()));
            }
        }
        return parameters;
    }

    /** An option that is repeated gives lines. */
    private static String text(Object value) {
        return value instanceof List<?> lines
                ? lines.stream().map(String::valueOf).collect(Collectors.joining("\n"))
                : value.toString();
    }

    /** Sends the options to a resource that changes something, and shows the answer. */
    int post(String path, Map<String, String> more) throws IOException {
        Map<String, String> parameters = parameters();
        parameters.putAll(more);
        show(api().call("POST", path, parameters, Http.Body.json(Map.of())));
        return 0;
    }

    /** One whose rows come in pages. */
    abstract static class Paged extends QueryCommand {
        private static final long TABLE_ROWS = 100;
        private static final long PAGE_ROWS = 10_000;

        @Option(
                names = "--limit",
                paramLabel = "N",
                description = "At most so many rows. Default: 100 in a table, else all.")
        @Nullable
        Long limit;

        Paged(String resource, String... tableColumns) {
            super(resource, tableColumns);
        }

        @Override
        public Integer call() throws IOException {
            long left = limit != null ? limit : format == Format.TABLE ? TABLE_ROWS : Long.MAX_VALUE;
            Api api = api();
            Map<String, String> parameters = parameters();
            Output output = null;
            JsonNode page;
            do {
                parameters.put("limit", Long.toString(Math.min(left, PAGE_ROWS)));
                page = api.get(super.resource, parameters);
                if (output == null) {
                    check(page);
                    output = output();
                }
                for (JsonNode row : page.path("rows")) {
                    output.row(row);
                    left--;
                }
                parameters.put("after", page.path("next").asText());
            } while (page.has("next") && left > 0 && !out().checkError());
            output.finish(page.path("total"));
            if (page.has("next") && limit == null && left == 0) {
                out().flush();
                err().println("sluice: these are the latest " + TABLE_ROWS + "; --limit shows more");
            }
            return 0;
        }

        /** Can refuse the first page, before anything is written. */
        void check(JsonNode page) {}
    }
}
