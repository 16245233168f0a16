package io.sluice.simulator.university;

import io.sluice.formats.grammar.HostList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One cluster, as the university's tables describe it. */
public record Blueprint(String name, List<Machine> machines, List<Account> accounts, List<Habit> habits) {
    static Blueprint read(String name) {
        Map<String, Machine.Outage> outages = Row.of("outages")
                .collect(Collectors.toMap(
                        row -> row.text("node"),
                        row -> new Machine.Outage(row.whole("hours"), row.text("state"), row.text("reason"))));
        return new Blueprint(
                name,
                rows("nodes", name)
                        .flatMap(row -> HostList.expand(row.text("nodes")).stream()
                                .map(node ->
                                        new Machine(node, row.text("partition"), Amounts.of(row), outages.get(node))))
                        .toList(),
                rows("accounts", name).map(Account::of).toList(),
                rows("habits", name).map(Habit::of).toList());
    }

    public List<String> members(String account) {
        return accounts.stream()
                .filter(one -> one.name().equals(account))
                .findFirst()
                .orElseThrow()
                .members();
    }

    private static Stream<Row> rows(String table, String cluster) {
        return Row.of(table).filter(row -> row.text("cluster").equals(cluster));
    }
}
