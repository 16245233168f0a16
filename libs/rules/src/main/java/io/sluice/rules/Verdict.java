package io.sluice.rules;

/** What a rule makes of a run, a node, a cluster or a file system. */
public sealed interface Verdict permits Verdict.Plain, Verdict.Unknown, Finding {
    Verdict NO_CONCERN = Plain.NO_CONCERN;
    Verdict CLEAR = Plain.CLEAR;
    Verdict NOT_YET = Plain.NOT_YET;

    Verdict NEEDS_HARDWARE = new Unknown("the nodes of the partition");
    Verdict NEEDS_REQUEST = new Unknown("what the job asked for");
    Verdict NEEDS_CPU_USE = new Unknown("CPU use, from agents or from sacct's steps");
    Verdict NEEDS_MEMORY_USE = new Unknown("memory use, from agents or from sacct's steps");
    Verdict NEEDS_GPU_USE = new Unknown("GPU samples of the job");
    Verdict NEEDS_SAMPLES = new Unknown("recent samples of the node");
    Verdict NEEDS_POLLS = new Unknown("a recent poll of the cluster");

    enum Plain implements Verdict {
        /** The rule is not about such a thing. */
        NO_CONCERN,
        CLEAR,
        /** It is too early to say. What is open stays open. */
        NOT_YET
    }

    /**
     * The rule is unable to judge. What is open stays open.
     *
     * @param lacks completes "it lacks"
     */
    record Unknown(String lacks) implements Verdict {}
}
