package io.sluice.formats.sacct;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The columns of sacct that Sluice reads, or that help to tell where a column with free text ends. */
enum Column {
    JOB_ID("\\d[^ ]*", "jobid"),
    JOB_ID_RAW("\\d+(\\..*)?", "jobidraw"),
    JOB_NAME(Column.FREE, "jobname"),
    CLUSTER(Column.WORD, "cluster"),
    USER(Column.WORD, "user"),
    ACCOUNT(Column.WORD, "account"),
    PARTITION(Column.WORD, "partition"),
    QOS(Column.WORD, "qos"),
    STATE("[A-Za-z_]+( by \\d+)?", "state"),
    SUBMIT(Column.TIME, "submit"),
    ELIGIBLE(Column.TIME, "eligible"),
    START(Column.TIME, "start"),
    END(Column.TIME, "end"),
    ELAPSED(Column.CLOCK, "elapsed"),
    ELAPSED_RAW("\\d+", "elapsedraw"),
    SUSPENDED(Column.CLOCK, "suspended"),
    TIME_LIMIT("[\\w:-]*", "timelimit", "timelimitraw"),
    NODE_LIST("\\S*|None assigned", "nodelist"),
    REQ_TRES(Column.TRES, "reqtres"),
    ALLOC_TRES(Column.TRES, "alloctres"),
    ALLOC_CPUS(Column.COUNT, "alloccpus", "ncpus"),
    REQ_CPUS(Column.COUNT, "reqcpus"),
    OTHER_TEXT(
            Column.FREE,
            "comment",
            "admincomment",
            "systemcomment",
            "constraints",
            "submitline",
            "workdir",
            "extra",
            "licenses",
            "stdin",
            "stdout",
            "stderr"),
    OTHER_NUMBER(Column.COUNT, "allocnodes", "nnodes", "priority", "uid", "gid", "associd", "cputimeraw"),
    OTHER_CLOCK("[\\d:.-]*", "cputime", "systemcpu", "totalcpu", "usercpu", "exitcode", "derivedexitcode"),
    OTHER(".*");

    private static final String FREE = "(?s).*";
    private static final String COUNT = "[\\d.]*[KMG]?";
    private static final String WORD = "\\S*";
    private static final String TIME = "\\d[\\dT:/. +Z-]*|Unknown|None|";
    private static final String CLOCK = "[\\d:-]+|INVALID|";
    private static final String TRES = "(\\S+=\\S+)?";

    private final Pattern shape;

    @SuppressWarnings("ImmutableEnumChecker") // List.of
    private final List<String> names;

    Column(String shape, String... names) {
        this.shape = Pattern.compile(shape);
        this.names = List.of(names);
    }

    /** Case, blanks, quotes, a byte order mark and a width such as %20 make no difference. */
    static Column named(String heading) {
        String name = heading.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
        return Arrays.stream(values())
                .filter(column -> column.names.contains(name))
                .findFirst()
                .orElse(OTHER);
    }

    boolean holdsFreeText() {
        return this == JOB_NAME || this == OTHER_TEXT;
    }

    /** Whether a figure depends on the column. */
    boolean matters() {
        return compareTo(OTHER_TEXT) < 0 && this != JOB_NAME;
    }

    boolean couldHold(String text) {
        return shape.matcher(text).matches();
    }
}
