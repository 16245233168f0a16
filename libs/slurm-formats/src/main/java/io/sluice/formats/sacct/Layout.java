package io.sluice.formats.sacct;

import io.sluice.formats.text.Dialect;
import io.sluice.formats.text.Header;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The dialect and columns of one sacct listing. */
final class Layout {
    /** What XDMoD has sites export, without a header. */
    private static final List<String> XDMOD = List.of(
            ("JobID,JobIDRaw,Cluster,Partition,QOS,Account,Group,GID,User,UID,Submit,Eligible,Start,End,Elapsed,"
                            + "ExitCode,State,NNodes,NCPUS,ReqCPUS,ReqMem,ReqTRES,AllocTRES,Timelimit,NodeList,JobName")
                    .split(","));

    final Dialect dialect;
    final List<Column> columns;

    private final List<String> headings;
    private final int[] positions = new int[Column.values().length];

    @SuppressWarnings("EnumOrdinal") // an array lookup for each cell of each line
    Layout(Header header) {
        this.dialect = header.dialect();
        this.headings = header.headings();
        this.columns = headings.stream().map(Column::named).toList();
        for (Column column : Column.values()) {
            positions[column.ordinal()] = columns.indexOf(column);
        }
    }

    /** How many of the headings are sacct's; zero unless they are a header of sacct, and not of squeue or sprio. */
    static int known(List<String> headings) {
        List<String> keys = headings.stream().map(Header::key).toList();
        boolean isSacct = (keys.contains("jobid") || keys.contains("jobidraw"))
                && Stream.of("submittime", "starttime", "st").noneMatch(keys::contains);
        long known = headings.stream()
                .filter(heading -> Column.named(heading) != Column.OTHER)
                .count();
        return isSacct && known > 1 ? (int) known : 0;
    }

    /** For a listing without a header that begins with this line: the given columns, or else XDMoD's if they fit. */
    static Optional<Layout> headerless(String line, List<String> given) {
        List<String> headings = given.isEmpty() ? XDMOD : given;
        // sacct -p ends each line with the delimiter, which makes one more field.
        List<String> withEnding =
                Stream.concat(headings.stream(), Stream.of("")).toList();

        return Dialect.Delimited.candidates(line).stream()
                .flatMap(dialect -> (line.endsWith(dialect.delimiter())
                                        && dialect.split(line).size() > headings.size()
                                ? Stream.of(withEnding, headings)
                                : Stream.of(headings))
                        .map(names -> new Layout(new Header(names, dialect))))
                .filter(layout -> layout.fit(line, given.isEmpty()) > 0)
                .max(Comparator.comparingLong(layout -> layout.fit(line, false)));
    }

    /** The headings that the listing lacks of those that an import needs. */
    List<String> missing() {
        List<String> missing = new ArrayList<>();
        if (!has(Column.JOB_ID) && !has(Column.JOB_ID_RAW)) {
            missing.add("JobIDRaw");
        }
        Stream.of("Submit", "Start", "End", "State")
                .filter(name -> !has(Column.named(name)))
                .forEach(missing::add);
        if (!tellsGpus()) {
            missing.add("AllocTRES");
        }
        return missing;
    }

    boolean tellsGpus() {
        return has(Column.ALLOC_TRES) || has(Column.REQ_TRES) || (has(Column.ALLOC_GRES) && has(Column.ALLOC_CPUS));
    }

    boolean tellsCpus() {
        return tellsGpus() || has(Column.ALLOC_CPUS) || has(Column.REQ_CPUS);
    }

    boolean tellsSeconds() {
        return has(Column.ELAPSED) || has(Column.ELAPSED_RAW) || (has(Column.START) && has(Column.END));
    }

    /** One cell for each column. Throws {@link IllegalArgumentException} if the fields do not fit. */
    List<String> cells(List<String> fields) {
        if (fields.size() == columns.size() || !(dialect instanceof Dialect.Delimited delimited)) {
            return fields;
        }
        return Alignment.fit(columns, fields, delimited.delimiter());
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

    /** Whether the line is a record for itself. */
    boolean fits(String line) {
        return fit(line, false) > 0;
    }

    /** How many of the line's cells look as their columns do; zero if the ids do not, or in a guess the times. */
    private long fit(String line, boolean isGuess) {
        List<String> cells;
        try {
            cells = cells(((Dialect.Delimited) dialect).fields(line));
        } catch (IllegalArgumentException e) {
            return 0;
        }
        Predicate<Column> looksRight = column -> !has(column)
                || (!cell(cells, column).isBlank()
                        && column.couldHold(cell(cells, column).strip()));
        boolean could = Stream.of(Column.JOB_ID, Column.JOB_ID_RAW).allMatch(looksRight)
                && (!isGuess
                        || Stream.of(Column.SUBMIT, Column.ELIGIBLE, Column.START, Column.END)
                                .allMatch(looksRight));
        return could
                ? IntStream.range(0, cells.size())
                        .filter(i -> columns.get(i).couldHold(cells.get(i).strip()))
                        .count()
                : 0;
    }

    @SuppressWarnings("EnumOrdinal")
    private int position(Column column) {
        return positions[column.ordinal()];
    }
}
