package io.sluice.simulator.slurm;

import io.sluice.formats.grammar.HostList;
import io.sluice.simulator.cluster.Attempt;
import io.sluice.simulator.university.Amounts;
import io.sluice.simulator.university.GpuModel;
import io.sluice.simulator.university.Habit;

/** How Slurm writes amounts and places. */
final class Notation {
    private Notation() {}

    static String tres(Amounts amounts) {
        GpuModel model = amounts.model();
        return "billing=" + (long) amounts.billing() + ",cpu=" + amounts.cpus()
                + (model == null || amounts.gpus() == 0
                        ? ""
                        : ",gres/gpu:" + model.type() + "=" + amounts.gpus() + ",gres/gpu=" + amounts.gpus())
                + ",mem=" + amounts.mib() + "M";
    }

    static String tres(Habit habit) {
        return tres(habit.total()) + ",node=" + habit.nodes();
    }

    static String nodes(Attempt run) {
        return HostList.of(
                run.seats().stream().map(seat -> seat.host().machine.name()).toList());
    }
}
