package io.sluice.reports.compose;

import io.sluice.kit.access.Scope;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Shown;
import io.sluice.kit.cluster.Clusters;
import java.util.List;
import java.util.function.Supplier;

/** How much of a subject somebody sees. The API narrows figures without saying so, and a document has to. */
public enum Sight {
    WHOLE,
    PART,
    NONE;

    /** The scope can be refused. */
    static Sight of(Supplier<Scope> granted, Subject subject, Clusters clusters) {
        Scope scope;
        try {
            scope = granted.get();
        } catch (Problem refusal) {
            return NONE;
        }
        if (scope.names().isEmpty() || scope.seesAllOf(subject.user())) {
            return WHOLE;
        }
        return !subject.account().isEmpty()
                        && scope.coversAllOf(subject.account(), Shown.text(subject.cluster()), clusters)
                ? WHOLE
                : PART;
    }

    List<String> warnings() {
        return this == WHOLE
                ? List.of()
                : List.of(
                        "This is not the whole. It counts only the runs that the login which asked for it may see: its own, and those of its accounts.");
    }

    String subtitle(Subject subject) {
        return subject.words() + (this == WHOLE ? "" : " (partial)");
    }
}
