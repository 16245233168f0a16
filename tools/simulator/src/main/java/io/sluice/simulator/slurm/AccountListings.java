package io.sluice.simulator.slurm;

import io.sluice.contracts.AccountBook;
import io.sluice.contracts.Association;
import io.sluice.simulator.cluster.Cluster;
import io.sluice.simulator.university.Service;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code sacctmgr show} and sshare. */
final class AccountListings {
    private AccountListings() {}

    static String sacctmgr(Cluster cluster, Words words) {
        AccountBook book = cluster.accounting.book;
        Stream<Map<String, Object>> rows = switch (words.after("show")) {
            case "config" -> Stream.empty();
            case "assoc" -> book.associations().stream().map(one -> association(cluster, one));
            case "qos" ->
                Stream.of(Service.values())
                        .map(qos -> Map.of("Name", qos.label(), "Priority", qos.priority, "UsageFactor", "1.000000"));
            case "user" ->
                book.associations().stream()
                        .filter(Association::isUser)
                        .map(Association::user)
                        .distinct()
                        .map(user -> Map.of(
                                "User",
                                user,
                                "DefaultAccount",
                                book.defaultAccount(user).orElse("")));
            case "account" ->
                cluster.blueprint.accounts().stream()
                        .map(account -> Map.of("Account", account.name(), "Coordinators", account.coordinator()));
            default -> throw words.unknown();
        };
        return table(words.value("format"), !words.has("-nP"), rows);
    }

    static String sshare(Cluster cluster, Words words) {
        return table(
                words.after("-o"),
                true,
                cluster.standings().stream()
                        .map(one -> Map.of(
                                "Account", one.association().account(),
                                "User", one.association().user(),
                                "NormShares", real(one.normShares()),
                                "RawUsage", (long) one.usage(),
                                "FairShare", one.association().isUser() ? real(one.factor()) : "",
                                "LevelFS", real(one.level()))));
    }

    private static Map<String, Object> association(Cluster cluster, Association one) {
        return Map.of(
                "Cluster", cluster.blueprint.name(),
                "Account", one.account(),
                "User", one.user(),
                "ParentName", one.parent(),
                "Share", one.sharesText(),
                "QOS", Association.qosList(Stream.of(Service.values()).map(Service::label)),
                "GrpJobs",
                        cluster.accounting
                                .jobLimit(one.account())
                                .filter(limit -> !one.isUser())
                                .map(String::valueOf)
                                .orElse(""));
    }

    private static String table(String format, boolean hasHeader, Stream<Map<String, Object>> rows) {
        List<String> columns = List.of(format.split(","));
        return (hasHeader ? String.join("|", columns) + "\n" : "")
                + rows.map(row -> columns.stream()
                                .map(column -> row.getOrDefault(column, "").toString())
                                .collect(Collectors.joining("|", "", "\n")))
                        .collect(Collectors.joining());
    }

    private static String real(double number) {
        return Double.isInfinite(number) ? "inf" : String.format(Locale.ROOT, "%.6f", number);
    }
}
