package io.sluice.formats.rest;

import static io.sluice.formats.rest.Fields.numberOrZero;
import static io.sluice.formats.rest.Fields.text;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.contracts.ClusterFact;
import io.sluice.formats.AccountTrees;
import io.sluice.formats.ControllerJob;
import io.sluice.formats.Exports;
import io.sluice.formats.FormatException;
import io.sluice.formats.Intake;
import io.sluice.formats.SlurmFile;
import io.sluice.formats.TextFormat;
import io.sluice.formats.sacctmgr.SacctmgrListing;
import io.sluice.formats.text.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/** Reads a reply of slurmrestd, v0.0.37 or later, live or saved, or what Slurm's commands print with --json. It holds one record of slurmdbd or one node at a time. */
public final class RestReply {
    /** What v0.0.38 reports as an error when a query of slurmdbd merely finds nothing. */
    private static final int NOTHING_FOUND = 9003;

    /** As a file. */
    public static final class Saved implements TextFormat {
        @Override
        public String name() {
            return "JSON";
        }

        @Override
        public boolean recognises(List<String> head, SlurmFile.Options options) {
            return head.get(0).stripLeading().startsWith("{");
        }

        @Override
        public void read(Lines lines, Intake intake) throws IOException {
            RestReply.read(lines.stream(), intake);
        }
    }

    private record Listed(int line, String title, ControllerJob job) {}

    private final JsonParser parser;
    private final Intake intake;
    /** In a saved reply, the controller's jobs have run until a time that only its end tells. */
    private final List<Listed> listed = new ArrayList<>();

    private long lastEvent;
    /** v0.0.37 gives the time at which a run became eligible as its start. */
    private boolean startIsEligible;

    private RestReply(JsonParser parser, Intake intake) {
        this.parser = parser;
        this.intake = intake;
    }

    /** Throws {@link FormatException} if the reply is damaged, or is live and reports an error. */
    public static void read(InputStream in, Intake intake) throws IOException {
        try (JsonParser parser = Json.parser(in)) {
            new RestReply(parser, intake).readAll();
        } catch (JsonProcessingException e) {
            throw Json.damaged(e);
        }
    }

    private void readAll() throws IOException {
        boolean understood = false;
        while (parser.nextToken() == JsonToken.START_OBJECT) {
            try {
                understood |= readFields();
            } finally {
                passOnListed();
            }
            if (understood && intake.seenAt() != null) {
                return; // a saved file can hold more replies, but slurmrestd follows its one with a stray header
            }
        }
        if (!understood || parser.currentToken() != null) {
            throw new FormatException(
                    "the JSON is not a reply of slurmrestd with jobs, nodes, partitions, associations, accounts, QOS or shares");
        }
    }

    private boolean readFields() throws IOException {
        boolean understood = false;
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName().toLowerCase(Locale.ROOT);
            JsonToken value = parser.nextToken();
            if (value == JsonToken.START_ARRAY) {
                understood |= readList(name);
            } else if (name.equals("meta")) {
                startIsEligible = text(parser.<JsonNode>readValueAsTree().at("/plugin/type"))
                        .endsWith("dbv0.0.37");
            } else if (name.equals("last_update") || name.equals("last_backfill")) {
                lastEvent = Math.max(lastEvent, numberOrZero(parser.readValueAsTree()));
            } else if (name.equals("shares")
                    && value == JsonToken.START_OBJECT
                    && parser.getParsingContext().getNestingDepth() == 2) {
                understood |= readFields();
            }
            parser.skipChildren();
        }
        return understood;
    }

    private boolean readList(String name) throws IOException {
        switch (name) {
            case "jobs" -> readJobs();
            case "nodes" ->
                each((node, line) -> intake.read(
                                line, "node " + text(node.path("name")), () -> RestFacts.node(intake.cluster(""), node))
                        .ifPresent(intake.findings()::fact));
            case "sinfo" -> {
                intake.lacks("sinfo does not tell what each node has in use; export: " + Exports.NODES);
                each((group, line) -> intake.read(line, "nodes", () -> RestFacts.group(intake.cluster(""), group))
                        .ifPresent(nodes -> nodes.forEach(intake.findings()::fact)));
            }
            case "partitions" -> readFact(RestFacts::partitions);
            case "qos" -> readFact(RestFacts::qos);
            case "accounts" -> readFact(RestFacts::coordinators);
            case "shares" -> readFact((cluster, rows) -> RestFacts.shares(cluster, intake.moment(), rows));
            case "associations" -> {
                AccountTrees trees = new AccountTrees();
                each((association, line) -> RestFacts.association(association, trees));
                trees.passOn(intake);
            }
            case "tres" -> {
                each((tres, line) -> intake.findings().counted("tres", 1));
                intake.findings().note(SacctmgrListing.NOT_STORED);
            }
            case "errors" -> {
                return readErrors();
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void readJobs() throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            RestJob job = new RestJob(parser);
            if (job.isFromController()) {
                lastEvent = Math.max(lastEvent, job.lastEvent());
                intake.read(job.line, job.title(), () -> job.fromController(intake))
                        .ifPresent(read -> listed.add(new Listed(job.line, job.title(), read)));
            } else {
                intake.run(job.line, job.title(), () -> job.fromAccounting(intake, startIsEligible));
                intake.findings().counted("steps", job.steps());
            }
        }
    }

    private void passOnListed() {
        for (Listed one : listed) {
            one.job().run.seenAt = requireNonNullElse(intake.seenAt(), lastEvent);
            intake.run(one.line(), one.title(), () -> one.job().toRun(intake));
        }
        listed.clear();
        lastEvent = 0;
    }

    /** A failed request comes with an empty list, which must not replace what is known. */
    private void readFact(BiFunction<String, List<JsonNode>, ClusterFact> reader) throws IOException {
        List<JsonNode> items = new ArrayList<>();
        each((item, line) -> items.add(item));
        if (!items.isEmpty()) {
            intake.findings().fact(reader.apply(intake.cluster(text(items.get(0).path("cluster"))), items));
        }
    }

    /** Whether there are any. */
    private boolean readErrors() throws IOException {
        Map<JsonNode, Integer> errors = new LinkedHashMap<>();
        each(errors::put);
        errors.forEach((error, line) -> {
            if (error.path("error_number").asInt() != NOTHING_FOUND) {
                String cause = ("slurmrestd reports: " + text(error.path("error")) + " "
                                + text(error.path("description")))
                        .strip();
                if (intake.seenAt() != null) {
                    throw new FormatException(cause);
                }
                intake.findings().rejected(line, cause);
            }
        });
        return !errors.isEmpty();
    }

    /** Gives each item of a list with its line. */
    private void each(BiConsumer<JsonNode, Integer> consumer) throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            int line = parser.currentTokenLocation().getLineNr();
            consumer.accept(parser.readValueAsTree(), line);
        }
    }
}
