package io.sluice.formats.grammar;

import io.sluice.contracts.Run;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Slurm's short form for many hosts, such as {@code a,n[01-03,7],r[0-1]_b[0-3]}. */
public final class HostList {
    private static final int MAX_HOSTS = 200_000;
    private static final Pattern TOKEN = Pattern.compile("\\G(?:(,)|\\[([\\d,-]+)]|([^,\\[\\]]+))");
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

    private static final Pattern NUMBERED = Pattern.compile("(.*?)(\\d{1,9})");

    private HostList() {}

    /** The short form, in which names that differ in a last number of the same width are joined. */
    public static String of(Collection<String> hosts) {
        SortedMap<String, SortedSet<String>> numbersByStem = new TreeMap<>();
        SortedSet<String> items = new TreeSet<>();
        for (String host : hosts) {
            Matcher numbered = NUMBERED.matcher(host);
            if (numbered.matches()) {
                numbersByStem
                        .computeIfAbsent(numbered.group(1) + numbered.group(2).length(), stem -> new TreeSet<>())
                        .add(numbered.group(2));
            } else {
                items.add(host);
            }
        }
        numbersByStem.forEach((stemAndWidth, numbers) -> items.add(stemAndWidth.substring(0, stemAndWidth.length() - 1)
                + (numbers.size() == 1 ? numbers.first() : "[" + ranges(List.copyOf(numbers)) + "]")));
        return String.join(",", items);
    }

    /** None for a damaged or cut list in an imported file, which must not hide the other runs. */
    public static List<String> nodesOf(Run run) {
        String nodes = run.nodes();
        try {
            return nodes.endsWith("+")
                    ? List.of()
                    : nodes.isEmpty() || nodes.contains("[") || nodes.contains(",") ? expand(nodes) : List.of(nodes);
        } catch (IllegalArgumentException e) {
            return List.of();
        }
    }

    public static List<String> expand(String text) {
        return expand(text, MAX_HOSTS);
    }

    static List<String> expand(String text, int most) {
        List<String> hosts = new ArrayList<>();
        List<String> stems = List.of("");
        Matcher token = TOKEN.matcher(text + ",");
        int read = 0;
        while (token.find()) {
            read = token.end();
            if (token.group(1) != null) {
                stems.stream().filter(host -> !host.isEmpty()).forEach(hosts::add);
                stems = List.of("");
            } else {
                List<String> endings = token.group(2) == null ? List.of(token.group(3)) : numbers(token.group(2), most);
                requireFew(hosts.size() + (long) stems.size() * endings.size(), most);
                stems = stems.stream()
                        .flatMap(stem -> endings.stream().map(stem::concat))
                        .toList();
            }
        }
        if (read <= text.length()) {
            throw wrong();
        }
        return hosts;
    }

    /** Each range is padded to the width of its lower bound. */
    private static List<String> numbers(String ranges, int most) {
        List<String> numbers = new ArrayList<>();
        for (String item : ranges.split(",", -1)) {
            Matcher range = RANGE.matcher(item);
            if (!range.matches()) {
                throw wrong();
            }
            int first = Integer.parseInt(range.group(1));
            int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
            if (last < first) {
                throw wrong();
            }
            requireFew(numbers.size() + 1L + last - first, most);
            for (int number = first; number <= last; number++) {
                String digits = Integer.toString(number);
                numbers.add("0".repeat(Math.max(0, range.group(1).length() - digits.length())) + digits);
            }
        }
        return numbers;
    }

    private static String ranges(List<String> numbers) {
        StringJoiner ranges = new StringJoiner(",");
        int first = 0;
        for (int next = 1; next <= numbers.size(); next++) {
            if (next == numbers.size()
                    || Integer.parseInt(numbers.get(next)) != Integer.parseInt(numbers.get(next - 1)) + 1) {
                ranges.add(numbers.get(first) + (next - 1 > first ? "-" + numbers.get(next - 1) : ""));
                first = next;
            }
        }
        return ranges.toString();
    }

    private static void requireFew(long hosts, int most) {
        if (hosts > most) {
            throw new IllegalArgumentException("the list is limited to " + most + " entries");
        }
    }

    private static IllegalArgumentException wrong() {
        return new IllegalArgumentException("not a host list such as n[01-03,7]");
    }
}
