package io.sluice.contracts;

/**
 * Travels behind an import's runs on every partition, so that each service can say how far it has come.
 *
 * @param runs how many runs the import had published on this partition when it set this mark
 */
public record ImportMark(String importId, long runs, boolean last) {}
