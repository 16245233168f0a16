package io.sluice.fragmentation.submit;

import org.luaj.vm2.Globals;
import org.luaj.vm2.lib.jse.JsePlatform;

/** Calls a module as slurmctld does. The tests with the lab load it into the real one. */
final class Controller {
    private final Globals lua = JsePlatform.standardGlobals();

    /** The partitions are a Lua table, as slurmctld hands them over. */
    Controller(String module, String partitions) {
        lua.load("""
                slurm = { SUCCESS = 0, ERROR = -1, NO_VAL16 = 65534, NO_VAL = 4294967294 }
                function slurm.log_user(format, text) said = format:format(text) end
                slurm.log_info = slurm.log_user
                partitions = %s
                """.formatted(partitions)).call();
        lua.set("module", lua.load(module).call());
        lua.load(
                        "submit = module.after(function(job) job.partition = job.routed or job.partition return job.own_status or 0 end)")
                .call();
    }

    /** For a job with these fields: the excluded nodes or, if anything is said, the status and that. */
    String submit(String fields) {
        return lua.load("""
                        said = nil
                        local job = { cpus_per_task = 65534, num_tasks = 4294967294, min_nodes = 4294967294, ntasks_per_node = 65534,
                            pn_min_cpus = 65534, shared = 65534, het_job_offset = 4294967294, contiguous = 0 }
                        for field, value in pairs({ %s }) do job[field] = value end
                        local status = submit(job, partitions, 1000)
                        return (said or status ~= 0) and status .. " " .. (said or "") or job.exc_nodes or ""
                        """.formatted(fields)).call().tojstring();
    }
}
