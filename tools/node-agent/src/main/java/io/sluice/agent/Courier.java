package io.sluice.agent;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.NodeSample;
import io.sluice.contracts.Samples;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Gets each sample to Sluice at least once, oldest first, and with Sluice's time. Only what cannot be posted goes to the disk. */
final class Courier {
    private static final long BATCH_BYTES = 1 << 19;

    /** A smaller difference is that of whole seconds, and of the way there. */
    private static final long CLOCK_NOISE_SECONDS = 2;

    private final Gateway gateway;
    private final Spool spool;
    private final OwnClock clock;
    private final String node;
    private final Queue<NodeSample> fresh = new ConcurrentLinkedQueue<>();
    private final Semaphore arrivals = new Semaphore(0);

    /** Sluice's clock less ours; null until it has answered. */
    private volatile @Nullable Long ahead;

    Courier(Gateway gateway, Spool spool, OwnClock clock, String node) {
        this.gateway = gateway;
        this.spool = spool;
        this.clock = clock;
        this.node = node;
    }

    /** Never waits. */
    void take(NodeSample sample) {
        fresh.add(sample);
        arrivals.release();
    }

    /** Waits for a sample, and then posts all that there are. */
    void deliver() throws IOException, InterruptedException {
        arrivals.acquire();
        arrivals.drainPermits();
        try {
            if (ahead == null) {
                post(List.of());
            }
            while (!spool.isEmpty()) {
                List<Spool.Entry> entries = spool.oldest(BATCH_BYTES);
                post(entries.stream()
                        .map(entry -> entry.hasOwnTime() ? bySluice(entry.sample()) : entry.sample())
                        .toList());
                for (Spool.Entry entry : entries) {
                    spool.remove(entry.file());
                }
            }
            List<NodeSample> samples = List.copyOf(fresh);
            post(samples.stream().map(this::bySluice).toList());
            fresh.removeAll(samples);
        } catch (IOException e) {
            putAside();
            throw e;
        }
    }

    /** Moves what is in memory to the spool. */
    void putAside() {
        for (NodeSample sample = fresh.poll(); sample != null; sample = fresh.poll()) {
            try {
                spool.add(bySluice(sample), ahead == null);
            } catch (IOException e) {
                System.err.println("a sample is lost, as it cannot be spooled: " + Troubles.cause(e));
            }
        }
    }

    private void post(List<NodeSample> samples) throws IOException {
        Long known = ahead;
        long before = clock.now();
        try {
            Samples.Receipt receipt =
                    gateway.post(new Samples.Batch(node, before + requireNonNullElse(known, 0L), samples));
            long after = clock.now();
            long found =
                    receipt.now() - Math.max(before, Math.min(after, receipt.now() - requireNonNullElse(known, 0L)));
            if (known == null || Math.abs(found - known) > CLOCK_NOISE_SECONDS) {
                ahead = found;
            }
            if (!receipt.taken() && !samples.isEmpty()) {
                throw new IOException("this node's clock had run away from Sluice's");
            }
        } catch (Gateway.Refusal e) {
            if (samples.isEmpty()) {
                throw e;
            }
            System.err.println(samples.size() + " samples are dropped: " + e.getMessage());
        }
    }

    private NodeSample bySluice(NodeSample sample) {
        return sample.later(requireNonNullElse(ahead, 0L));
    }
}
