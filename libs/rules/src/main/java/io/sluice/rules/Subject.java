package io.sluice.rules;

import io.sluice.contracts.Run;

/**
 * What is judged, and whose it is. What does not apply is empty, or zero.
 *
 * @param place a node or a file system
 */
public record Subject(
        String cluster,
        String place,
        long jobId,
        long submit,
        String job,
        String user,
        String account,
        String partition,
        String qos) {

    public static Subject of(Run run) {
        return new Subject(
                run.cluster(),
                "",
                run.jobId(),
                run.submit(),
                run.job(),
                run.user(),
                run.account(),
                run.partition(),
                run.qos());
    }

    static Subject of(String cluster, String place) {
        return new Subject(cluster, place, 0, 0, "", "", "", "", "");
    }

    /** With what a finding adds. */
    public Subject and(Finding.About about) {
        return new Subject(
                cluster,
                about.place().isEmpty() ? place : about.place(),
                jobId,
                submit,
                job,
                about.user().isEmpty() ? user : about.user(),
                about.account().isEmpty() ? account : about.account(),
                partition,
                qos);
    }
}
