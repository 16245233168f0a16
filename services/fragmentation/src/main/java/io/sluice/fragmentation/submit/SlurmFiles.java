package io.sluice.fragmentation.submit;

import io.sluice.formats.grammar.HostList;
import io.sluice.fragmentation.replay.Exclusion;
import io.sluice.fragmentation.replay.Fleet;
import io.sluice.fragmentation.replay.Remedies;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What an administrator installs.
 *
 * @param files their text, by name
 * @param steps how to install them, and how to undo that
 */
public record SlurmFiles(SortedMap<String, String> files, List<String> steps) {
    private static final String CALL =
            "slurm_job_submit = dofile(\"/etc/slurm/" + LuaModule.NAME + "\").after(slurm_job_submit)";

    /** With no remedy and no requirement there is nothing. */
    public static SlurmFiles of(Fleet fleet, Remedies remedies, Requirements requirements) {
        SortedMap<String, String> files = new TreeMap<>();
        List<String> steps = new ArrayList<>();
        String changes = ConfChanges.of(fleet, remedies);
        if (!changes.isEmpty()) {
            files.put(ConfChanges.NAME, changes);
            steps.add(
                    "Put the values of " + ConfChanges.NAME
                            + " into slurm.conf, and run 'scontrol reconfigure'. To undo, put back the old values that it gives.");
        }
        if (!remedies.exclusion().equals(Exclusion.NONE)
                || !requirements.kinds().isEmpty()) {
            files.put(LuaModule.NAME, LuaModule.of(fleet, remedies, requirements));
            steps.add("Copy " + LuaModule.NAME
                    + " to /etc/slurm on the controller, and add this line at the end of job_submit.lua, before any final 'return':\n    "
                    + CALL);
            steps.add("""
                    If you have no job_submit.lua, put these two lines before that one, add JobSubmitPlugins=lua to slurm.conf and restart slurmctld:
                        function slurm_job_submit() return slurm.SUCCESS end
                        function slurm_job_modify() return slurm.SUCCESS end""");
            if (!remedies.exclusion().equals(Exclusion.NONE)
                    && !fleet.closedGpuNodes().isEmpty()) {
                steps.add("The module does not count on nodes that take no jobs now. Write it anew when they are back: "
                        + HostList.of(fleet.closedGpuNodes()));
            }
            steps.add(
                    "slurmctld reads both files again when job_submit.lua changes. To undo, remove the line; 'scontrol update JobId=ID ExcNodeList=' frees a job that still waits.");
        }
        return new SlurmFiles(files, steps);
    }
}
