package io.sluice.formats.sacct;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import io.sluice.formats.FormatException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The delimiter and columns of one sacct listing. */
final class Layout {
    static final String COMMAND = "sacct -a -X -D -P -S START -E now -o JobID,JobIDRaw,Cluster,Partition,QOS,Account,"
            + "User,Submit,Eligible,Start,End,Elapsed,State,ReqTRES,AllocTRES,Timelimit,NodeList,JobName";

    private static final String DELIMITERS = "|\t;,";

    private final char delimiter;
    private final List<String> headings;
    private final List<Column> columns;
    private final boolean quoted;
    private final int[] positions = new int[Column.values().length];

    @SuppressWarnings("EnumOrdinal") // an array lookup for each cell of each line
    private Layout(char delimiter, List<String> headings, boolean quoted) {
        this.delimiter = delimiter;
        this.headings = headings;
        this.columns = headings.stream().map(Column::named).toList();
        this.quoted = quoted;
        for (Column column : Column.values()) {
            positions[column.ordinal()] = columns.indexOf(column);
        }
    }

    /** The layout that a line announces, if it is a header. */
    static Optional<Layout> ofHeader(String line) {
        return DELIMITERS
                .chars()
                .mapToObj(c -> new Layout((char) c, split(line, (char) c), c != '|' || line.contains("\"")))
                .filter(layout ->
                        layout.columns.size() > 1 && (layout.has(Column.JOB_ID) || layout.has(Column.JOB_ID_RAW)))
                .findFirst();
    }

    static Layout of(List<String> headings) {
        return new Layout('|', headings, false);
    }

    /** Refuses a listing that lacks what a figure needs. */
    void requireComplete(boolean clusterIsGiven) {
        List<String> missing = new ArrayList<>();
        if (!has(Column.JOB_ID) && !has(Column.JOB_ID_RAW)) {
            missing.add("JobIDRaw");
        }
        Stream.of("Submit", "Start", "End", "State")
                .filter(name -> !has(Column.named(name)))
                .forEach(missing::add);
        if (!has(Column.ALLOC_TRES) && !has(Column.REQ_TRES)) {
            missing.add("AllocTRES");
        }
        if (!missing.isEmpty()) {
            throw new FormatException("the file lacks " + String.join(", ", missing) + "; export it with: " + COMMAND);
        }
        if (!clusterIsGiven && !has(Column.CLUSTER)) {
            throw new FormatException("the file has no Cluster column; name the cluster with --cluster");
        }
    }

    /** The line's fields as they stand, however many. */
    List<String> fields(String line) {
        if (!quoted || line.indexOf('"') < 0) {
            return split(line, delimiter);
        }
        try {
            return CsvReader.builder()
                    .fieldSeparator(delimiter)
                    .ofSingleCsvRecord(line)
                    .getFields();
        } catch (CsvParseException e) {
            throw new IllegalArgumentException("the line's quotes do not pair up", e);
        }
    }

    /** One cell for each column. */
    List<String> cells(List<String> fields) {
        return fields.size() == columns.size() ? fields : Alignment.fit(columns, fields, String.valueOf(delimiter));
    }

    boolean has(Column column) {
        return position(column) >= 0;
    }

    /** Empty if the listing lacks the column. */
    String cell(List<String> cells, Column column) {
        int position = position(column);
        return position < 0 ? "" : cells.get(position);
    }

    String heading(Column column) {
        return cell(headings, column).replaceAll("\\W", "");
    }

    @SuppressWarnings("EnumOrdinal")
    private int position(Column column) {
        return positions[column.ordinal()];
    }

    private static List<String> split(String line, char delimiter) {
        List<String> fields = new ArrayList<>(32);
        int from = 0;
        for (int to = line.indexOf(delimiter); to >= 0; to = line.indexOf(delimiter, from)) {
            fields.add(line.substring(from, to));
            from = to + 1;
        }
        fields.add(line.substring(from));
        return fields;
    }
}
