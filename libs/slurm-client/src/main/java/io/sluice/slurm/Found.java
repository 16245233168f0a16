package io.sluice.slurm;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.formats.Findings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Findings that are kept, or only looked at on their way. */
class Found implements Findings {
    final List<Run> runs = new ArrayList<>();
    final List<ClusterFact.Node> nodes = new ArrayList<>();
    final List<String> rejections = new ArrayList<>();

    private final @Nullable Findings next;

    /** With a next, it passes all on. */
    Found(@Nullable Findings next) {
        this.next = next;
    }

    @Override
    public void run(Run run) {
        runs.add(run);
        if (next != null) {
            next.run(run);
        }
    }

    @Override
    public void fact(ClusterFact fact) {
        if (fact instanceof ClusterFact.Node node) {
            nodes.add(node);
        }
        if (next != null) {
            next.fact(fact);
        }
    }

    @Override
    public void rejected(long line, String cause) {
        rejections.add(cause);
        if (next != null) {
            next.rejected(line, cause);
        }
    }
}
