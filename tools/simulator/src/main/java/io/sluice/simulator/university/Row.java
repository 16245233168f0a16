package io.sluice.simulator.university;

import io.sluice.simulator.Resources;
import java.util.List;
import java.util.stream.Stream;

/** A row of one of the university's tables, whose cells are two or more blanks apart. A dash is an empty cell. */
record Row(List<String> headings, List<String> cells) {
    static Stream<Row> of(String table) {
        List<List<String>> lines = Resources.text(Row.class, table + ".txt")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> List.of(line.split(" {2,}")))
                .toList();
        return lines.stream().skip(1).map(cells -> new Row(lines.get(0), cells));
    }

    String text(String heading) {
        String cell = cells.get(headings.indexOf(heading));
        return cell.equals("-") ? "" : cell;
    }

    List<String> list(String heading) {
        return text(heading).isEmpty() ? List.of() : List.of(text(heading).split(","));
    }

    int whole(String heading) {
        return Integer.parseInt(text(heading));
    }

    double real(String heading) {
        return Double.parseDouble(text(heading));
    }
}
