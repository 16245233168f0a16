package io.sluice.formats.sacct;

import io.sluice.formats.text.Dialect;
import io.sluice.formats.text.Header;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The dialect and columns of one sacct listing. */
final class Layout {
    /** What XDMoD has sites export, without a header. */
    private static final List<String> XDMOD = List.of(
            ("JobID,JobIDRaw,Cluster,Partition,QOS,Account,Group,GID,User,UID,Submit,Eligible,Start,End,Elapsed,"
                            + "ExitCode,State,NNodes,NCPUS,ReqCPUS,ReqMem,ReqTRES,AllocTRES,Timelimit,NodeList,JobName")
                    .split(","));

    /** Where XDMoD's layout has its submit time. */
    private static final int XDMOD_SUBMIT = 10;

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
        // A delimiter such as |# comes before its first character, which could fit as well.
        return Dialect.Delimited.candidates(line).stream()
                .flatMap(dialect -> (line.endsWith(dialect.delimiter())
                                        && dialect.split(line).size() > headings.size()
                                ? Stream.of(withEnding, headings)
                                : Stream.of(headings))
                        .map(names -> new Layout(new Header(names, dialect))))
                .filter(layout -> layout.fits(line, given.isEmpty()))
                .findFirst();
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

    private boolean fits(String line, boolean isGuess) {
        try {
            List<String> cells = cells(((Dialect.Delimited) dialect).fields(line));
            return Stream.of(Column.JOB_ID, Column.JOB_ID_RAW)
                            .filter(this::has)
                            .allMatch(id -> id.couldHold(cell(cells, id).strip()))
                    && (!isGuess
                            || cells.subList(XDMOD_SUBMIT, XDMOD_SUBMIT + 4).stream()
                                    .allMatch(time -> !time.isEmpty() && Column.SUBMIT.couldHold(time)));
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    @SuppressWarnings("EnumOrdinal")
    private int position(Column column) {
        return positions[column.ordinal()];
    }
}
