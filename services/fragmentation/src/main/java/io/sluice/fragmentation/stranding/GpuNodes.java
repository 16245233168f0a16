package io.sluice.fragmentation.stranding;

import io.sluice.contracts.ClusterFact;
import io.sluice.kit.cluster.Clusters;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The present state of a cluster's GPU nodes. */
@Singleton
public class GpuNodes {
    public record GpuNode(ClusterFact.Node node, Stranding gpus) {}

    private final Clusters clusters;
    private final Site site;

    GpuNodes(Clusters clusters, Site site) {
        this.clusters = clusters;
        this.site = site;
    }

    public List<GpuNode> of(String cluster) {
        return clusters.nodes(cluster).stream()
                .filter(node -> !Stranding.cards(node.gpus()).isEmpty())
                .map(node -> new GpuNode(node, Stranding.of(node, site.fragmentation())))
                .toList();
    }

    /** Those with stranded GPUs, by name. */
    public static Map<String, GpuNode> stranded(List<GpuNode> nodes) {
        return nodes.stream()
                .filter(one -> one.gpus().stranded() > 0)
                .collect(Collectors.toMap(one -> one.node().name(), one -> one));
    }
}
