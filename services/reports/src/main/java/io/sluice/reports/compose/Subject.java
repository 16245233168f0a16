package io.sluice.reports.compose;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a report is about. Text is empty where it does not narrow it. */
public record Subject(String account, String user, String cluster, Period period) {
    Map<String, String> parameters() {
        Map<String, String> parameters = new TreeMap<>(Map.of(
                "account",
                account,
                "user",
                user,
                "cluster",
                cluster,
                "from",
                period.from().toString(),
                "to",
                period.to().toString()));
        parameters.values().removeIf(String::isEmpty);
        return parameters;
    }

    /** Such as "ana in physics on iris, 2025". */
    String words() {
        String whose = Stream.of(user, account).filter(name -> !name.isEmpty()).collect(Collectors.joining(" in "));
        return (whose.isEmpty() ? "All accounts" : whose) + (cluster.isEmpty() ? "" : " on " + cluster) + ", "
                + period.words();
    }

    String fileName(String kind) {
        return String.join(
                "-",
                kind,
                account,
                user,
                cluster,
                period.from().toString(),
                period.to().minusDays(1).toString());
    }
}
