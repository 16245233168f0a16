package io.sluice.simulator.university;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An account as it is before any plan.
 *
 * @param coordinator empty if it has none
 */
public record Account(String name, String parent, long shares, List<String> members, String coordinator) {
    static Account of(Row row) {
        String name = row.text("account");
        Stream<String> more = IntStream.rangeClosed(1, row.whole("more")).mapToObj(n -> "sim-" + name + n);
        return new Account(
                name,
                row.text("parent"),
                row.whole("shares"),
                Stream.concat(row.list("named").stream(), more).toList(),
                row.text("coordinator"));
    }
}
