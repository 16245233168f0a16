package io.sluice.formats.rest;

import static io.sluice.formats.rest.Fields.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.sluice.contracts.Association;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.formats.Findings;
import io.sluice.formats.FormatException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a reply of slurmrestd, v0.0.38 or later, live or saved. It holds one job or node in memory at a time. */
public final class RestReply {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonParser.Feature.AUTO_CLOSE_SOURCE)
            .build();

    /** What v0.0.38 reports as an error when a query of slurmdbd merely finds nothing. */
    private static final int NOTHING_FOUND = 9003;

    private final JsonParser parser;
    private final @Nullable String cluster;
    private final @Nullable Long seenAt;
    private final Findings findings;

    private RestReply(JsonParser parser, @Nullable String cluster, @Nullable Long seenAt, Findings findings) {
        this.parser = parser;
        this.cluster = cluster;
        this.seenAt = seenAt;
        this.findings = findings;
    }

    /**
     * Throws {@link FormatException} if the reply is damaged or reports an error.
     *
     * @param cluster null to take it from each record
     * @param seenAt when the request was made; null for a saved reply
     */
    public static void read(InputStream in, @Nullable String cluster, @Nullable Long seenAt, Findings findings)
            throws IOException {
        // A reader replaces bytes that are not UTF-8, which a job's name can hold; Jackson would stop at them.
        try (JsonParser parser = JSON.createParser(new InputStreamReader(in, UTF_8))) {
            new RestReply(parser, cluster, seenAt, findings).readAll();
        } catch (JsonProcessingException e) {
            String line =
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            throw new FormatException("the JSON is cut off or damaged" + line);
        }
    }

    private void readAll() throws IOException {
        boolean understood = false;
        while (parser.nextToken() == JsonToken.START_OBJECT) {
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String name = parser.currentName().toLowerCase(Locale.ROOT);
                if (parser.nextToken() == JsonToken.START_ARRAY) {
                    understood |= readList(name);
                }
                parser.skipChildren();
            }
            if (understood && seenAt != null) {
                return; // a saved file can hold more replies, but slurmrestd follows its one with a stray header
            }
        }
        if (!understood || parser.currentToken() != null) {
            throw new FormatException(
                    "the JSON is not a reply of slurmrestd with jobs, nodes, partitions, associations, accounts or QOS");
        }
    }

    private boolean readList(String name) throws IOException {
        switch (name) {
            case "jobs" ->
                readRecords(
                        "job_id",
                        job -> RestJobs.toRun(job, cluster == null ? text(job.path("cluster")) : cluster, seenAt),
                        findings::run);
            case "nodes" -> readRecords("name", node -> RestFacts.node(namedCluster(), node), findings::fact);
            case "partitions" -> readFact(RestFacts::partitions);
            case "qos" -> readFact(RestFacts::usageFactors);
            case "accounts" -> readFact(RestFacts::coordinators);
            case "associations" -> readAssociations();
            case "errors" -> {
                return readErrors();
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private <T> void readRecords(String idField, Function<JsonNode, T> reader, Consumer<T> consumer)
            throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            int line = parser.currentTokenLocation().getLineNr();
            JsonNode record = parser.readValueAsTree();
            T read;
            try {
                read = reader.apply(record);
            } catch (IllegalArgumentException e) {
                findings.rejected(line, idField + " " + record.path(idField).asText() + ": " + e.getMessage());
                continue;
            }
            consumer.accept(read);
        }
    }

    /** slurmdbd lists the associations of all its clusters together. */
    private void readAssociations() throws IOException {
        Map<String, List<Association>> byCluster = new TreeMap<>();
        each(node -> byCluster
                .computeIfAbsent(text(node.path("cluster")), name -> new ArrayList<>())
                .add(RestFacts.association(node)));
        // A saved reply of one cluster can be imported under another name.
        boolean renamed = seenAt == null && byCluster.size() == 1;
        if (cluster != null && !byCluster.isEmpty() && !byCluster.containsKey(cluster) && !renamed) {
            throw new FormatException("the associations are those of " + byCluster.keySet() + ", not of " + cluster);
        }
        if (cluster == null && !byCluster.keySet().stream().allMatch(Run::isClusterName)) {
            throw unnamed();
        }
        byCluster.forEach((name, associations) -> {
            if (cluster == null || cluster.equals(name) || renamed) {
                findings.fact(RestFacts.associations(cluster == null ? name : cluster, associations));
            }
        });
    }

    /** A failed request comes with an empty list, which must not replace what is known. */
    private void readFact(BiFunction<String, List<JsonNode>, ClusterFact> reader) throws IOException {
        List<JsonNode> items = new ArrayList<>();
        each(items::add);
        if (!items.isEmpty()) {
            findings.fact(reader.apply(namedCluster(), items));
        }
    }

    /** Whether the reply says that there is nothing to list. */
    private boolean readErrors() throws IOException {
        List<JsonNode> errors = new ArrayList<>();
        each(errors::add);
        for (JsonNode error : errors) {
            if (error.path("error_number").asInt() != NOTHING_FOUND) {
                throw new FormatException(
                        ("slurmrestd reports: " + text(error.path("error")) + " " + text(error.path("description")))
                                .strip());
            }
        }
        return !errors.isEmpty();
    }

    private void each(Consumer<JsonNode> consumer) throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            consumer.accept(parser.readValueAsTree());
        }
    }

    private String namedCluster() {
        if (cluster == null) {
            throw unnamed();
        }
        return cluster;
    }

    private static FormatException unnamed() {
        return new FormatException("the file does not name its cluster; name it with --cluster");
    }
}
