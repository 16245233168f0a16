package io.sluice.fragmentation.stranding;

import io.sluice.contracts.Days;
import io.sluice.contracts.Partition;
import io.sluice.contracts.Run;
import io.sluice.formats.grammar.HostList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Works out from runs alone when GPUs were stranded, and shares those GPU-seconds out among the culprits. It takes runs
 * in the order of their starts, and holds only those that overlap. A day's figures depend on no other day's.
 */
public final class Sweep {
    /**
     * Whose stranded GPUs they were, on one day.
     *
     * @param account empty, as are the user and QOS, where no run was over its share
     * @param partition the culprit's, or else the node's
     * @param pricedAs the node's partition with the most GPU jobs
     */
    public record Entry(
            int day,
            String node,
            Stranding.Cause cause,
            String gpuType,
            String account,
            String user,
            String partition,
            String qos,
            String pricedAs) {}

    /** What the GPU runs that were recent on a day tell. */
    public interface Recent {
        JobMix mixOn(int day);

        /** Where Slurm does not track GPUs as TRES, a run that shows none may have held them all. */
        boolean recordsGpusOn(int day);
    }

    private final Map<String, Timeline> nodes = new HashMap<>();
    private final Map<String, Partition> partitions;
    private final Days days;
    private final Recent recent;
    private final BiConsumer<Entry, Long> gpuSeconds;

    /** Counts from the start of the first day, and gives each entry once. */
    public Sweep(
            Map<String, Hardware> gpuNodes,
            Map<String, Partition> partitions,
            Days days,
            int firstDay,
            Recent recent,
            BiConsumer<Entry, Long> gpuSeconds) {
        this.partitions = partitions;
        this.days = days;
        this.recent = recent;
        this.gpuSeconds = gpuSeconds;
        gpuNodes.forEach((name, hardware) -> nodes.put(name, new Timeline(name, hardware, days.startOf(firstDay))));
    }

    public void add(Run run) {
        if (run.start() == null || run.overdue()) {
            return;
        }
        List<String> names = HostList.nodesOf(run);
        for (int place = 0; place < names.size(); place++) {
            Timeline node = nodes.get(names.get(place));
            if (node != null) {
                node.advanceTo(run.start());
                node.holds.add(Hold.of(run, place, names.size(), node.hardware, partitions));
            }
        }
    }

    public void finish() {
        for (Timeline node : nodes.values()) {
            node.advanceTo(Long.MAX_VALUE);
            node.passOnDay();
        }
    }

    private final class Timeline {
        final String name;
        final Hardware hardware;
        final List<Hold> holds = new ArrayList<>();
        private final Map<Entry, Long> ofDay = new HashMap<>();
        private long now;
        private long midnight = Long.MIN_VALUE;
        private int day;
        private boolean recordsGpus;
        private SmallJob small = new SmallJob(1, 1, false);
        private String pricedAs = "";

        Timeline(String name, Hardware hardware, long from) {
            this.name = name;
            this.hardware = hardware;
            this.now = from;
        }

        void advanceTo(long time) {
            while (now < time) {
                holds.removeIf(hold -> hold.run().lastHeld() <= now);
                long next = time;
                if (!holds.isEmpty()) {
                    if (now >= midnight) {
                        beginDay();
                    }
                    next = Math.min(time, midnight);
                    for (Hold hold : holds) {
                        next = Math.min(next, hold.run().lastHeld());
                    }
                    count(next - now);
                }
                now = next;
            }
        }

        void passOnDay() {
            ofDay.forEach(gpuSeconds);
            ofDay.clear();
        }

        private void beginDay() {
            passOnDay();
            day = days.of(now);
            midnight = days.startOf(day + 1);
            recordsGpus = recent.recordsGpusOn(day);
            JobMix mix = recent.mixOn(day);
            small = mix.smallJob(hardware.partitions());
            pricedAs = mix.busiest(hardware.partitions());
        }

        private void count(long seconds) {
            Stranding.Cause cause =
                    Stranding.of(hardware, NodeView.sum(holds), small).cause();
            if (cause != null && (recordsGpus || holds.stream().allMatch(hold -> hold.devices() > 0))) {
                NodeView view = NodeView.past(name, hardware, holds, small);
                view.strandedCards().forEach((type, gpus) -> share(view.culprits(), cause, type, gpus * seconds));
            }
        }

        /** In whole seconds that add up. */
        private void share(List<Hold> culprits, Stranding.Cause cause, String type, long lost) {
            long all = culprits.stream()
                    .mapToLong(hold -> hold.excess(hardware, cause))
                    .sum();
            long excess = 0;
            long given = 0;
            for (Hold hold : culprits) {
                Run run = hold.run();
                excess += hold.excess(hardware, cause);
                long due = lost * excess / all;
                post(
                        new Entry(
                                day,
                                name,
                                cause,
                                type,
                                run.account(),
                                run.user(),
                                run.partition(),
                                run.qos(),
                                pricedAs),
                        due - given);
                given = due;
            }
            post(new Entry(day, name, cause, type, "", "", pricedAs, "", pricedAs), lost - given);
        }

        private void post(Entry entry, long amount) {
            if (amount > 0) {
                ofDay.merge(entry, amount, Long::sum);
            }
        }
    }
}
