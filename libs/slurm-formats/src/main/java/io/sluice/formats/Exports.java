package io.sluice.formats;

/** The commands whose output holds all that Sluice needs. Messages name them, and the collector runs the same columns. */
public final class Exports {
    public static final String RUN_COLUMNS =
            "JobID,JobIDRaw,Cluster,Partition,QOS,Account,User,Submit,Eligible,Start,End,Elapsed,State,"
                    + "ReqTRES,AllocTRES,Timelimit,TotalCPU,TRESUsageInTot,NodeList,JobName";
    public static final String ASSOCIATION_COLUMNS =
            "Cluster,Account,User,Partition,ParentName,Share,Priority,QOS,DefaultQOS";

    /** No job's name can hold the shell's process id beforehand, so none can pose as a record. */
    public static final String RUNS = "sacct -a -D -p --delimiter=\"|$$|\" -S START -E now -o " + RUN_COLUMNS;

    public static final String ASSOCIATIONS = "sacctmgr -P show assoc format=" + ASSOCIATION_COLUMNS;
    public static final String QOS = "sacctmgr -P show qos";
    public static final String SHARES = "sshare -a -l -m -P";
    public static final String NODES = "scontrol -a -d show nodes";
    public static final String JOBS = "scontrol -a -d show jobs";

    private Exports() {}
}
