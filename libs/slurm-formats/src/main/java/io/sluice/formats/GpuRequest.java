package io.sluice.formats;

import io.sluice.contracts.Tres;
import io.sluice.formats.grammar.Gres;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The GPUs that a job asks for, as the controller lists them: {@code gres/gpu:2}, or {@code cpu=4,gres/gpu=1} for a task.
 *
 * @param tasks zero if the source does not tell
 */
public record GpuRequest(String perJob, String perNode, String perSocket, String perTask, long tasks) {
    public static final GpuRequest NONE = new GpuRequest("", "", "", "", 0);

    boolean isAny() {
        return Stream.of(perJob, perNode, perSocket, perTask).anyMatch(Gres::asksForGpus);
    }

    /** As the request's TRES of nodes and GPUs, for a job on so many nodes; none if that depends on their sockets. */
    Tres on(long nodes) {
        long gpus = Math.max(count(perJob), Math.max(nodes * count(perNode), tasks * count(perTask)));
        return Gres.asksForGpus(perSocket) ? Tres.NONE : Tres.of(Map.of(Tres.NODE, nodes, Tres.GPU, gpus));
    }

    private static long count(String request) {
        return Gres.asTres(Gres.parse(request)).gpus();
    }
}
