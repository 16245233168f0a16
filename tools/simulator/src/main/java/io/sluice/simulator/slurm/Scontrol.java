package io.sluice.simulator.slurm;

import io.sluice.formats.grammar.Durations;
import io.sluice.formats.grammar.HostList;
import io.sluice.simulator.cluster.Cluster;
import io.sluice.simulator.cluster.FairTree;
import io.sluice.simulator.cluster.Host;
import io.sluice.simulator.cluster.Priorities;
import io.sluice.simulator.university.Amounts;
import io.sluice.simulator.university.GpuModel;
import io.sluice.simulator.university.Machine;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code scontrol show} of the configuration, the partitions and the nodes. */
final class Scontrol {
    private Scontrol() {}

    static String print(Cluster cluster, Words words) {
        return switch (words.after("show")) {
            case "config" -> config(cluster);
            case "partitions" ->
                cluster.blueprint.machines().stream()
                        .collect(Collectors.groupingBy(Machine::partition, TreeMap::new, Collectors.toList()))
                        .values()
                        .stream()
                        .map(Scontrol::partition)
                        .collect(Collectors.joining());
            case "nodes" ->
                cluster.hosts.stream().map(host -> node(host, cluster.now())).collect(Collectors.joining());
            default -> throw words.unknown();
        };
    }

    private static String config(Cluster cluster) {
        return String.join(
                "\n",
                "Configuration data as of " + cluster.now(),
                "AccountingStorageEnforce = associations,limits,qos",
                "AccountingStorageTRES = cpu,mem,node,billing,gres/gpu"
                        + Stream.of(GpuModel.values())
                                .map(model -> ",gres/gpu:" + model.type())
                                .collect(Collectors.joining()),
                "BOOT_TIME = " + cluster.origin.firstSecond(),
                "ClusterName = " + cluster.blueprint.name(),
                "JobAcctGatherType = jobacct_gather/cgroup",
                "PriorityCalcPeriod = 00:01:00",
                "PriorityDecayHalfLife = " + Durations.text(FairTree.HALF_LIFE_SECONDS),
                "PriorityMaxAge = " + Durations.text(Priorities.MAX_AGE_SECONDS),
                "PriorityType = priority/multifactor",
                "PriorityWeightAge = " + Priorities.AGE_WEIGHT,
                "PriorityWeightFairShare = " + Priorities.FAIRSHARE_WEIGHT,
                "PriorityWeightQOS = " + Priorities.QOS_WEIGHT,
                "PrivateData = none",
                "SelectType = select/cons_tres\n");
    }

    private static String partition(List<Machine> machines) {
        return "PartitionName=" + machines.get(0).partition()
                + " Nodes=" + HostList.of(machines.stream().map(Machine::name).toList())
                + " MaxTime=2-00:00:00 OverSubscribe=NO State=UP DefMemPerCPU=2048"
                + " TotalCPUs="
                + machines.stream().mapToInt(machine -> machine.size().cpus()).sum()
                + " TotalNodes=" + machines.size()
                + " TRESBillingWeights=CPU=" + Amounts.CPU_WEIGHT + ",Mem=" + Amounts.GIB_WEIGHT + "G"
                + machines.stream()
                        .flatMap(machine -> Stream.ofNullable(machine.size().model()))
                        .distinct()
                        .map(model -> ",GRES/gpu:" + model.type() + "=" + model.weight)
                        .collect(Collectors.joining())
                + "\n";
    }

    private static String node(Host host, long now) {
        Amounts size = host.machine.size();
        Amounts held = host.held();
        String inService = held.cpus() == 0 ? "IDLE" : held.cpus() < size.cpus() ? "MIXED" : "ALLOCATED";
        return "NodeName=" + host.machine.name()
                + " CPUAlloc=" + held.cpus() + " CPUTot=" + size.cpus()
                + " Gres=" + gres(size) + " GresUsed=" + gres(held)
                + " Version=24.11.5 RealMemory=" + size.mib() + " AllocMem=" + held.mib()
                + " Sockets=2 ThreadsPerCore=1 Weight=1"
                + " State=" + host.outageAt(now).map(Machine.Outage::state).orElse(inService)
                + " Partitions=" + host.machine.partition()
                + " CfgTRES=" + Notation.tres(size) + " AllocTRES=" + (held.cpus() == 0 ? "" : Notation.tres(held))
                + host.outageAt(now)
                        .map(outage -> "\n   Reason=" + outage.reason())
                        .orElse("")
                + "\n\n";
    }

    private static String gres(Amounts amounts) {
        GpuModel model = amounts.model();
        return model == null ? "(null)" : "gpu:" + model.type() + ":" + amounts.gpus();
    }
}
