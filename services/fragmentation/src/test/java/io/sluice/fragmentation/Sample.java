package io.sluice.fragmentation;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Tres;
import io.sluice.formats.Drafts;
import io.sluice.formats.NodeDraft;
import io.sluice.formats.Read;
import io.sluice.formats.RunDraft;
import io.sluice.fragmentation.replay.Demand;
import io.sluice.fragmentation.replay.Fleet;
import io.sluice.fragmentation.stranding.JobMix;
import io.sluice.fragmentation.stranding.Shape;
import io.sluice.fragmentation.stranding.SmallJob;
import io.sluice.fragmentation.submit.Requirements;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Nodes and runs for this service's tests. */
public final class Sample {
    public static final SmallJob FALLBACK = new SmallJob(1, 1024, false);
    public static final JobMix NO_JOBS = new JobMix(Map.of(), FALLBACK);

    public static final Requirements NO_REQUIREMENTS = new Requirements(Set.of(), Set.of());

    /** A midnight in UTC. */
    public static final long DAWN = 20_000 * 86_400L;

    private Sample() {}

    /** An idle one of the partition gpu. */
    public static NodeDraft node(String name, long cpus, long memoryMib, String gres) {
        NodeDraft node = new NodeDraft();
        node.name = name;
        node.states = "MIXED";
        node.partitions = List.of("gpu");
        node.cpus = cpus;
        node.memoryMib = memoryMib;
        node.gres = gres;
        node.gresUsed = "";
        return node;
    }

    public static NodeDraft using(NodeDraft node, long cpus, long memoryMib, String gres) {
        node.allocatedCpus = cpus;
        node.allocatedMemoryMib = memoryMib;
        node.gresUsed = gres;
        return node;
    }

    public static List<ClusterFact.Node> nodes(NodeDraft... drafts) {
        return Stream.of(drafts).map(draft -> draft.toNode("lab")).toList();
    }

    /** The lab's GPU nodes. */
    public static Fleet lab() throws IOException {
        return new Fleet(
                Read.sample("slurm-22.05/rest-nodes.json").facts(ClusterFact.Node.class),
                Read.sample("slurm-22.05/rest-partitions.json")
                        .facts(ClusterFact.Partitions.class)
                        .get(0)
                        .byName());
    }

    /** One that got what it asked for, between two seconds after {@link #DAWN}. */
    public static RunDraft ran(long id, String nodes, String tres, long start, long end) {
        RunDraft run = Drafts.completed("lab", id, DAWN + start, DAWN + end);
        run.user = "user" + id;
        run.partition = "gpu";
        run.nodes = nodes;
        run.requested = Tres.parse(tres);
        run.allocated = run.requested;
        return run;
    }

    public static RunDraft running(long id, String nodes, String tres) {
        RunDraft run = ran(id, nodes, tres, 0, 0);
        run.state = RunState.RUNNING;
        run.elapsed = 60L;
        return run;
    }

    public static Run waiting(long id, String tres, String reason) {
        RunDraft run = ran(id, "", tres, 0, 0);
        run.state = RunState.PENDING;
        run.waiting = new Run.Waiting(reason, null, null, null, 0);
        return run.toRun();
    }

    /** Of a job that states all its amounts. */
    public static Demand demand(Shape shape, int nodes) {
        return new Demand(shape, nodes, false, false, false, false);
    }
}
