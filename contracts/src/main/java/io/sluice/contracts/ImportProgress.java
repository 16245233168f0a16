package io.sluice.contracts;

import java.util.List;

/** A service has committed everything ahead of a mark on one partition of {@link Topic#RUNS}. */
public record ImportProgress(String service, int partition, ImportMark mark) {
    /** The services that an import waits for. */
    public static final List<String> SERVICES = List.of("usage", "billing", "fairshare", "fragmentation", "policy");
}
