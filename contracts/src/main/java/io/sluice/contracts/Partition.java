package io.sluice.contracts;

/**
 * A partition of a cluster.
 *
 * @param billingWeights its TRESBillingWeights; empty if it has none
 */
public record Partition(String billingWeights, long nodes, long cpus) {}
