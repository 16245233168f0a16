package io.sluice.collector.live;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.formats.Findings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Hands on what a live source answers, and keeps why records were left out. */
public final class PollFindings implements Findings {
    final List<String> rejections = new ArrayList<>();

    private final Consumer<Run> runs;
    private final Consumer<ClusterFact> facts;

    public PollFindings(Consumer<Run> runs, Consumer<ClusterFact> facts) {
        this.runs = runs;
        this.facts = facts;
    }

    @Override
    public void run(Run run) {
        runs.accept(run);
    }

    @Override
    public void fact(ClusterFact fact) {
        facts.accept(fact);
    }

    @Override
    public void rejected(long line, String cause) {
        rejections.add(cause);
    }
}
