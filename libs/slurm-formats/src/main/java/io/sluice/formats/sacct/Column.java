package io.sluice.formats.sacct;

import io.sluice.formats.text.Header;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The columns of sacct that Sluice reads, or that help to tell where a column with free text ends. */
enum Column {
    JOB_ID("\\d[\\w+.,%:\\[\\]-]*", "jobid"),
    JOB_ID_RAW("\\d+(\\..*)?", "jobidraw"),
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
    REQ_TRES(Column.TRES, "reqtres"),
    ALLOC_TRES(Column.TRES, "alloctres"),
    ALLOC_GRES(Column.WORD, "allocgres"),
    ALLOC_CPUS(Column.COUNT, "alloccpus", "ncpus"),
    REQ_CPUS(Column.COUNT, "reqcpus"),
    NODE_COUNT(Column.COUNT, "nnodes", "allocnodes"),
    NODE_LIST("[^ =]*|None assigned", "nodelist"),
    // No total depends on those from here on.
    JOB_NAME(Column.FREE, "jobname"),
    REQ_MEM(Column.MEMORY, "reqmem"),
    REQ_NODES(Column.COUNT, "reqnodes"),
    REQ_GRES(Column.WORD, "reqgres"),
    TOTAL_CPU(Column.CPU_TIME, "totalcpu"),
    USER_CPU(Column.CPU_TIME, "usercpu"),
    SYSTEM_CPU(Column.CPU_TIME, "systemcpu"),
    MAX_RSS(Column.MEMORY, "maxrss"),
    AVE_RSS(Column.MEMORY, "averss"),
    TASKS(Column.COUNT, "ntasks"),
    TRES_USED(Column.TRES, "tresusageintot"),
    OTHER_TEXT(
            Column.FREE,
            "comment",
            "admincomment",
            "systemcomment",
            "constraints",
            "container",
            "submitline",
            "workdir",
            "extra",
            "licenses",
            "stdin",
            "stdout",
            "stderr"),
    OTHER_NUMBER(Column.COUNT, "priority", "uid", "gid", "associd", "cputimeraw"),
    OTHER_CLOCK(Column.CPU_TIME, "cputime", "exitcode", "derivedexitcode"),
    OTHER(".*");

    private static final String FREE = "(?s).*";
    private static final String COUNT = "[\\d.]*[KMG]?";
    private static final String MEMORY = "[\\d.]*[KMGTP]?[cn]?\\??";
    private static final String WORD = "\\S*";
    private static final String TIME = "\\d[\\dT:/. +Z-]*|Unknown|None|";
    private static final String CLOCK = "[\\d:-]+|INVALID|";
    private static final String CPU_TIME = "[\\d:.-]*|INVALID";
    private static final String TRES = "([^\\s=,]++=[^\\s=,]++(,|$))*+";

    private static final Map<String, Column> BY_NAME = Arrays.stream(values())
            .flatMap(column -> column.names.stream().map(name -> Map.entry(name, column)))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private final Pattern shape;

    @SuppressWarnings("ImmutableEnumChecker") // List.of
    private final List<String> names;

    Column(String shape, String... names) {
        this.shape = Pattern.compile(shape);
        this.names = List.of(names);
    }

    static Column named(String heading) {
        return BY_NAME.getOrDefault(Header.key(heading), OTHER);
    }

    boolean holdsFreeText() {
        return this == JOB_NAME || this == OTHER_TEXT;
    }

    /** Whether its values have commas. */
    boolean holdsList() {
        return isTres() || this == NODE_LIST || this == JOB_ID;
    }

    /** Whether a total depends on the column. */
    boolean matters() {
        return compareTo(NODE_LIST) < 0;
    }

    boolean couldHold(String text) {
        return shape.matcher(text).matches();
    }

    /** Whether text with commas is one of its values, and not parts of two. sacct lists each TRES once, by name. */
    boolean isOneList(String text) {
        if (isTres()) {
            List<String> counted = Stream.of(text.split(",", -1))
                    .map(entry -> entry.split("=", 2)[0])
                    .toList();
            List<String> kinds =
                    counted.stream().map(name -> name.split("/", 2)[0]).toList();
            return Set.copyOf(counted).size() == counted.size()
                    && kinds.equals(kinds.stream().sorted().toList());
        }
        return this != JOB_ID || text.indexOf(',') < 0 || text.endsWith("]");
    }

    private boolean isTres() {
        return this == REQ_TRES || this == ALLOC_TRES || this == TRES_USED;
    }
}
