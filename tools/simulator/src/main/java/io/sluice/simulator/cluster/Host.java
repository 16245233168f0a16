package io.sluice.simulator.cluster;

import io.sluice.simulator.university.Amounts;
import io.sluice.simulator.university.Machine;
import io.sluice.simulator.university.Origin;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A node, and what jobs hold of it. */
public final class Host {
    public final Machine machine;
    private final long outFrom;
    private final BitSet heldGpus = new BitSet();
    private int heldCpus;
    private int heldGib;

    Host(Machine machine, Origin origin) {
        Machine.Outage outage = machine.outage();
        this.machine = machine;
        this.outFrom = outage == null ? Long.MAX_VALUE : origin.second() - outage.hoursBefore() * Origin.HOUR;
    }

    public Amounts held() {
        return new Amounts(
                heldCpus, heldGib, heldGpus.cardinality(), machine.size().model());
    }

    public Optional<Machine.Outage> outageAt(long moment) {
        return Optional.ofNullable(moment < outFrom ? null : machine.outage());
    }

    int freeCpus() {
        return machine.size().cpus() - heldCpus;
    }

    /** Whether it has room for this now, and stays in service for long enough. */
    boolean fits(Amounts wanted, long until) {
        Amounts size = machine.size();
        return wanted.model() == size.model()
                && wanted.cpus() <= freeCpus()
                && wanted.gib() <= size.gib() - heldGib
                && wanted.gpus() <= size.gpus() - heldGpus.cardinality()
                && until < outFrom;
    }

    Attempt.Seat take(Amounts wanted) {
        List<Integer> gpus = IntStream.range(0, machine.size().gpus())
                .filter(index -> !heldGpus.get(index))
                .limit(wanted.gpus())
                .boxed()
                .toList();
        gpus.forEach(heldGpus::set);
        heldCpus += wanted.cpus();
        heldGib += wanted.gib();
        return new Attempt.Seat(this, List.copyOf(gpus));
    }

    void release(Amounts held, List<Integer> gpus) {
        gpus.forEach(heldGpus::clear);
        heldCpus -= held.cpus();
        heldGib -= held.gib();
    }
}
