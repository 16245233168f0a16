package io.sluice.contracts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the collector saw, in any order and any number of times. All runs of a job travel on one partition. */
public record Observations(List<Run> runs, @Nullable ImportMark mark) {}
