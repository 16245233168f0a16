package io.sluice.collector.live;

import io.sluice.site.Site;
import io.sluice.slurm.Slurm;

/** A cluster that is polled, and how far that has come. */
public record Followed(String name, Site.Polling polling, Slurm slurm, Progress progress) {}
