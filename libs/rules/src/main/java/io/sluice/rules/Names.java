package io.sluice.rules;

import java.util.List;
import java.util.Locale;

/** Names in any letter case, in which a star stands for any text. */
public final class Names {
    private final List<List<String>> patterns;

    public Names(List<String> names) {
        this.patterns = names.stream()
                .map(name -> List.of(name.toLowerCase(Locale.ROOT).split("\\*", -1)))
                .toList();
    }

    public boolean isEmpty() {
        return patterns.isEmpty();
    }

    public boolean has(String name) {
        String text = name.toLowerCase(Locale.ROOT);
        for (List<String> pieces : patterns) {
            if (matches(pieces, text)) {
                return true;
            }
        }
        return false;
    }

    /** With no names, any will do. */
    boolean admits(String name) {
        return isEmpty() || has(name);
    }

    /** A regular expression would take exponential time on a job's name. */
    private static boolean matches(List<String> pieces, String text) {
        int last = pieces.size() - 1;
        if (last == 0 || !text.startsWith(pieces.get(0))) {
            return last == 0 && text.equals(pieces.get(0));
        }
        int from = pieces.get(0).length();
        for (String piece : pieces.subList(1, last)) {
            int found = text.indexOf(piece, from);
            if (found < 0) {
                return false;
            }
            from = found + piece.length();
        }
        return text.length() - pieces.get(last).length() >= from && text.endsWith(pieces.get(last));
    }
}
