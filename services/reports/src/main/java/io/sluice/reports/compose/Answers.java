package io.sluice.reports.compose;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.kit.api.Problem;
import io.sluice.reports.document.Column;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.HttpURLConnection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks the API about one subject, and keeps the notes that come with the answers. Rows get hours beside their seconds. */
final class Answers {
    private static final BigDecimal HOUR = BigDecimal.valueOf(3600);

    /** The rows and the total of a query. */
    record Table(List<ObjectNode> rows, ObjectNode total) {
        static Table of(JsonNode answer) {
            return new Table(
                    answer.path("rows").valueStream().map(Answers::withHours).toList(),
                    withHours(answer.path("total")));
        }

        /** With the other's fields and rows, where rows with the same values of these keys are one. Its own fields stand. */
        Table and(Table other, String... keys) {
            Map<List<JsonNode>, ObjectNode> joined = new LinkedHashMap<>();
            Stream.concat(rows.stream(), other.rows.stream())
                    .forEach(row -> joined.merge(
                            Stream.of(keys).map(row::path).toList(),
                            row,
                            (own, more) -> more.deepCopy().setAll(own)));
            return new Table(
                    List.copyOf(joined.values()), other.total.deepCopy().setAll(total));
        }

        List<ObjectNode> largestFirst(Column... sizes) {
            return rows.stream()
                    .sorted(Stream.of(sizes)
                            .map(size -> Comparator.<ObjectNode>comparingDouble(
                                    row -> -size.of(row).asDouble()))
                            .reduce(Comparator::thenComparing)
                            .orElseThrow())
                    .toList();
        }
    }

    private final Api api;
    private final Subject subject;
    private final Set<String> notes = new TreeSet<>();

    Answers(Api api, Subject subject) {
        this.api = api;
        this.subject = subject;
    }

    Subject subject() {
        return subject;
    }

    /** The names and values of more parameters follow each other. An empty value takes one away. */
    Table of(String resource, String... more) {
        Map<String, String> parameters = subject.parameters();
        for (int i = 0; i < more.length; i += 2) {
            parameters.put(more[i], more[i + 1]);
        }
        parameters.values().removeIf(String::isEmpty);
        JsonNode answer = api.get(resource, parameters);
        answer.path("notes").forEach(note -> notes.add(sentence(note.asText())));
        return Table.of(answer);
    }

    /** For what needs a cluster's nodes: empty if they are not known. */
    Optional<Table> ofNodes(String resource, String... more) {
        try {
            return Optional.of(of(resource, more));
        } catch (Problem e) {
            if (e.status() != HttpURLConnection.HTTP_NOT_FOUND) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** Today's, by cluster. */
    Map<String, List<ObjectNode>> nodes() {
        return ofNodes("nodes", "account", "", "user", "", "from", "", "to", "").stream()
                .flatMap(table -> table.rows().stream())
                .collect(Collectors.groupingBy(node -> node.path("cluster").asText()));
    }

    List<String> notes() {
        return List.copyOf(notes);
    }

    static ObjectNode row() {
        return JsonNodeFactory.instance.objectNode();
    }

    static BigDecimal hours(BigDecimal seconds) {
        return seconds.divide(HOUR, 4, RoundingMode.HALF_UP);
    }

    /** The API's notes are worded to follow "sluice: ". */
    static String sentence(String note) {
        return note.isEmpty()
                ? note
                : Character.toUpperCase(note.charAt(0)) + note.substring(1) + (note.endsWith(".") ? "" : ".");
    }

    private static ObjectNode withHours(JsonNode fields) {
        ObjectNode row = row();
        fields.properties().forEach(field -> {
            row.set(field.getKey(), field.getValue());
            if (field.getKey().matches(".*(?i:[cg]pu)Seconds")
                    && field.getValue().isNumber()) {
                row.put(
                        field.getKey().replace("Seconds", "Hours"),
                        hours(field.getValue().decimalValue()));
            }
        });
        return row;
    }
}
