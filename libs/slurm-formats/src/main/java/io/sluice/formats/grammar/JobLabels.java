package io.sluice.formats.grammar;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Job ids as people know them: {@code 123}, {@code 123_4}, {@code 123_[5-99:2%4]} for waiting tasks, and {@code 123+1}. */
public final class JobLabels {
    private static final Pattern WAITING = Pattern.compile("\\d+_\\[([\\d,:-]+)(?:%\\d+)?]");
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9})(?::([1-9]\\d{0,8}))?)?");

    private record Range(long first, long last, long step) {}

    private JobLabels() {}

    /**
     * Empty for a job that is known by its raw id.
     *
     * @param array the id of the array, or zero
     * @param tasks one index, or those that wait
     * @param het the id of the heterogeneous job, or zero
     */
    public static String of(long array, String tasks, long het, long offset) {
        if (array > 0) {
            return array + "_" + (tasks.matches("\\d+") ? tasks : "[" + tasks + "]");
        }
        return het > 0 ? het + "+" + offset : "";
    }

    /** The id of the array that it is a task or the waiting tasks of; otherwise zero. */
    public static long arrayOf(String label) {
        int end = label.indexOf('_');
        return end > 0 && end < 13 && label.chars().limit(end).allMatch(c -> c >= '0' && c <= '9')
                ? Long.parseLong(label, 0, end, 10)
                : 0;
    }

    /** How many tasks the label stands for; null if Slurm cut its ranges short. */
    public static @Nullable Long tasks(String label) {
        if (!label.contains("[")) {
            return 1L;
        }
        List<Range> ranges = ranges(label);
        return ranges.isEmpty()
                ? null
                : ranges.stream()
                        .mapToLong(range -> (range.last() - range.first()) / range.step() + 1)
                        .sum();
    }

    /** Whether the task with this index is among the waiting ones of the label. */
    public static boolean waits(String label, long task) {
        return ranges(label).stream()
                .anyMatch(range ->
                        task >= range.first() && task <= range.last() && (task - range.first()) % range.step() == 0);
    }

    /** Likewise for a task such as 123_4. */
    public static boolean waitsFor(String label, String task) {
        int index = task.indexOf('_') + 1;
        return task.matches("\\d+_\\d{1,9}")
                && label.startsWith(task.substring(0, index))
                && waits(label, Long.parseLong(task.substring(index)));
    }

    private static List<Range> ranges(String label) {
        Matcher waiting = WAITING.matcher(label);
        List<Range> ranges = new ArrayList<>();
        for (String item : waiting.matches() ? waiting.group(1).split(",", -1) : new String[0]) {
            Matcher range = RANGE.matcher(item);
            if (!range.matches()) {
                return List.of();
            }
            long first = Long.parseLong(range.group(1));
            long last = range.group(2) == null ? first : Long.parseLong(range.group(2));
            if (last < first) {
                return List.of();
            }
            ranges.add(new Range(first, last, range.group(3) == null ? 1 : Long.parseLong(range.group(3))));
        }
        return List.copyOf(ranges);
    }
}
