package io.sluice.slurm;

import io.sluice.formats.Findings;
import java.io.IOException;

/** One way to ask a cluster. Each method makes a fixed number of calls, however many jobs there are, and gives up after a while. */
interface Source {

    /** slurmctld's partitions, jobs and nodes. */
    void controller(Findings findings) throws IOException;

    /** slurmdbd's associations, default accounts, QOS and coordinators. */
    void accounts(Findings findings) throws IOException;

    /** The rows of sshare, where the source has them. */
    void shares(Findings findings) throws IOException;

    /** At least every run of slurmdbd that ended from one moment to another, whole and with what its steps used, and those that it has going on then. */
    void runs(long from, long to, Findings findings) throws IOException;

    Sight sightOfController() throws IOException;

    Sight sightOfAccounting() throws IOException;

    /** The time on slurmctld's clock, in seconds since 1970. */
    long clock() throws IOException;
}
