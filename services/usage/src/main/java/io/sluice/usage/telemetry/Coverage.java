package io.sluice.usage.telemetry;

import io.sluice.contracts.NodeSample;
import java.util.Map;
import java.util.TreeMap;

/** The times that one node's samples stand for. It tells a new sample from a repeat, and from a second source's sample of the same time. */
final class Coverage {
    /** From the end of each to its length. */
    private final TreeMap<Long, Integer> spans = new TreeMap<>();

    /** Takes the sample, unless it has its moment already, or half of its time. */
    boolean add(NodeSample sample) {
        long from = sample.at() - sample.seconds();
        long covered = 0;
        for (Map.Entry<Long, Integer> span : spans.subMap(from, false, sample.at() + NodeSample.MAX_SECONDS, true)
                .entrySet()) {
            covered +=
                    Math.max(0, Math.min(span.getKey(), sample.at()) - Math.max(span.getKey() - span.getValue(), from));
        }
        Integer same = spans.get(sample.at());
        if ((same != null && (same > 0 || sample.seconds() == 0)) || (covered > 0 && 2 * covered >= sample.seconds())) {
            return false;
        }
        addKnown(sample);
        return true;
    }

    void addKnown(NodeSample sample) {
        spans.merge(sample.at(), sample.seconds(), Math::max);
    }
}
