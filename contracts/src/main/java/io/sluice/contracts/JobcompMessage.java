package io.sluice.contracts;

/**
 * A message of slurmctld's Kafka plugin that could not be read as a run.
 *
 * @param json without the job's script; empty if the message was no JSON, so that the script could not be told apart
 */
public record JobcompMessage(String cluster, String json) {}
