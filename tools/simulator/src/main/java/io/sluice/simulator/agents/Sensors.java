package io.sluice.simulator.agents;

import static java.util.Objects.requireNonNull;

import io.sluice.contracts.NodeSample;
import io.sluice.simulator.cluster.Attempt;
import io.sluice.simulator.cluster.Host;
import io.sluice.simulator.cluster.Job;
import io.sluice.simulator.university.Amounts;
import io.sluice.simulator.university.GpuModel;
import io.sluice.simulator.university.Habit;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** What one node's agent would have measured, given the runs that were on it. */
final class Sensors {
    /** The card whose cooling is poor. */
    private static final String HOT_GPU = "hopper01:5";

    private record Tenant(Attempt run, List<Integer> gpus) {}

    private final Host host;
    private final List<Tenant> tenants;

    Sensors(Host host, List<Attempt> runs) {
        this.host = host;
        this.tenants = runs.stream()
                .flatMap(run -> run.seats().stream()
                        .filter(seat -> seat.host().equals(host))
                        .map(seat -> new Tenant(run, seat.gpus())))
                .toList();
    }

    /** It lists the runs that lasted for all of its seconds. A node that is down gives none. */
    Optional<NodeSample> sample(long at, int seconds) {
        if (host.outageAt(at)
                .filter(outage -> outage.state().startsWith("DOWN"))
                .isPresent()) {
            return Optional.empty();
        }
        List<Tenant> present = tenants.stream()
                .filter(tenant -> tenant.run().start() <= at - seconds
                        && at < tenant.run().end())
                .toList();
        List<NodeSample.Job> jobs =
                present.stream().map(tenant -> job(tenant.run(), at)).toList();
        Amounts size = host.machine.size();
        double busy = tenths(0.1
                + jobs.stream()
                        .mapToDouble(job -> requireNonNull(job.busyCpus()))
                        .sum());
        long usedMib = Math.min(
                size.mib(),
                3000
                        + jobs.stream()
                                .mapToLong(job -> requireNonNull(job.memoryMib()))
                                .sum());
        return Optional.of(new NodeSample(
                at,
                seconds,
                new NodeSample.Host(
                        (long) size.cpus(),
                        busy,
                        busy,
                        usedMib,
                        size.mib(),
                        40_000L + 25_000L * jobs.size(),
                        1_800_000L,
                        tenths(60 + size.cpus() + 3.5 * busy)),
                IntStream.range(0, size.gpus())
                        .mapToObj(index -> gpu(index, present, at))
                        .toList(),
                jobs,
                List.of(),
                List.of()));
    }

    private static NodeSample.Job job(Attempt run, long at) {
        Amounts held = run.job.habit().each();
        Habit.Use use = run.job.use();
        double filled = Math.min(1, 0.6 + 1.2 * run.elapsed(at) / run.job.seconds());
        return new NodeSample.Job(
                run.job.id(),
                run.start(),
                tenths(held.cpus() * Math.min(1, use.cpu() * wobble(run.job.id(), at))),
                (long) (held.mib() * use.memory() * filled));
    }

    private NodeSample.Gpu gpu(int index, List<Tenant> present, long at) {
        GpuModel model = requireNonNull(host.machine.size().model());
        String place = host.machine.name() + ":" + index;
        Optional<Job> job = present.stream()
                .filter(tenant -> tenant.gpus().contains(index))
                .map(tenant -> tenant.run().job)
                .findFirst();
        double load = job.map(one -> Math.min(1, one.use().gpu() * wobble(one.id() + index, at)))
                .orElse(0.0);
        double filled = job.map(one -> 0.02 + one.use().gpu() * (0.5 + one.id() % 5 * 0.1))
                .orElse(0.0);
        return new NodeSample.Gpu(
                index,
                null,
                "GPU-simulated-" + place,
                model.product,
                job.map(Job::id).orElse(null),
                new NodeSample.GpuState(
                        Math.rint(100 * load),
                        (long) (model.memoryMib * filled),
                        model.memoryMib,
                        Math.rint(model.watts * (0.13 + 0.82 * load)),
                        Math.rint(place.equals(HOT_GPU) ? 86 + 8 * load : 31 + index + 40 * load),
                        null,
                        0L,
                        0L),
                List.of());
    }

    /** Near 1: a slow wave with noise on it, the same whenever it is asked for. */
    private static double wobble(long key, long at) {
        return 1 + 0.07 * Math.sin(key + at / 1500.0) + new SplittableRandom(key * 31 + at).nextDouble(-0.05, 0.05);
    }

    private static double tenths(double number) {
        return Math.rint(number * 10) / 10;
    }
}
