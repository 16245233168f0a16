import { withValues } from "../../api/client";
import { useQuery } from "../../api/query";
import type { Schema } from "../../api/types";
import { useFilters } from "../../ui/address";
import { Badge, Facts, meter, Stats } from "../../ui/figures";
import { count, duration, gpuTypes, mib, money, number, percent, words } from "../../ui/format";
import { nodeLink } from "../../ui/links";
import { Card, Loaded, Notice, Page, say } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { ago, time } from "../../ui/time";
import { ViolationTable } from "../policy/ViolationTable";
import { RunTable } from "./RunTable";
import { SeriesCharts } from "./SeriesCharts";

type Run = Schema<"RunRow">;

/** The latest run of a job, or the one whose submit time is in the address. */
export function Job({ id: job }: { id: string }) {
  const { cluster, submit } = useFilters();
  const runs = useQuery("runs", { job, cluster, limit: 100 });
  const all = runs.data?.rows ?? [];
  // An array's id also finds its other tasks.
  const own = all.filter((one) => one.job === job || `${one.jobId}` === job);
  const run = own.find((one) => one.submit === submit) ?? own[0] ?? all[0];
  return (
    <Page
      title={`Job ${run?.job ?? job}`}
      answer={say(runs, () => (run ? summary(run) : "There is no such job, or this login may not see it."))}
    >
      {run && <Details run={run} />}
      {(!run || (runs.data?.total.runs ?? 0) > 1) && <RunTable title="Its runs" query={runs} />}
    </Page>
  );
}

function summary(run: Run) {
  if (!run.start) {
    return run.state === "PENDING"
      ? `It waits: ${run.why ?? run.reason ?? "the reason is not known"}`
      : "It never started.";
  }
  const held = run.gpus ? count(run.gpus, "GPU") : count(run.cpus, "CPU");
  const use = run.gpus ? run.gpuPercent : run.cpuPercent;
  const busy = use == null ? "" : `, ${percent(use)} busy`;
  return `${run.end ? `${words(run.state)} after` : "It has run for"} ${duration(run.activeSeconds)} on ${held}${busy}.`;
}

function Details({ run }: { run: Run }) {
  const { job, cluster, submit } = run;
  const series = useQuery("series/jobs/{job}", Boolean(run.sampledPercent) && { job, cluster, submit });
  const violations = useQuery("violations", { job, cluster, limit: 25 });
  const amounts = run.start ? run.allocated : run.requested;
  const measured = (value: number | null | undefined, more: string) => (value == null ? "not measured" : more);
  return (
    <>
      {run.vanished && (
        <Notice tone="warn">
          Slurm no longer lists it, and has not told its end. It was last seen {ago(run.lastSeen)}.
        </Notice>
      )}
      {run.start && (
        <Stats
          of={[
            ["Elapsed", duration(run.activeSeconds), run.timeLimitSeconds && `of ${duration(run.timeLimitSeconds)}`],
            Boolean(run.gpus) && [
              "GPU use",
              percent(run.gpuPercent),
              measured(run.idleGpuHours, `${number(run.idleGpuHours)} idle GPU-hours`),
            ],
            ["CPU use", percent(run.cpuPercent), measured(run.cpuPercent, `of ${count(run.cpus, "CPU")}`)],
            ["Peak memory", percent(run.memoryPercent), measured(run.memoryPercent, `of ${mib(amounts?.mem)}`)],
            [run.end ? "Cost" : "Cost so far", money(run.cost), `${number(run.serviceUnits)} service units`],
          ]}
        />
      )}
      <Card title="Run" span={7}>
        <Facts
          of={{
            Name: run.name,
            State: <Badge state={run.state} />,
            User: run.user && <a href={withValues("/jobs", { user: run.user })}>{run.user}</a>,
            Account: run.account && <a href={withValues("/jobs", { account: run.account })}>{run.account}</a>,
            Cluster: run.cluster,
            Partition: run.partition,
            QOS: run.qos,
            Nodes: run.nodes && (/[[,]/.test(run.nodes) ? run.nodes : nodeLink(run.nodes, run)),
            GPUs: gpuTypes(run.gpuTypes) || amounts?.["gres/gpu"],
            CPUs: amounts?.cpu,
            Memory: mib(amounts?.mem),
            Submitted: time(run.submit),
            Started: time(run.start),
            Ended: time(run.end),
            "GPU energy": run.gpuEnergyKwh && `${number(run.gpuEnergyKwh)} kWh`,
          }}
        />
      </Card>
      {run.state === "PENDING" ? <Priority run={run} /> : <Advice run={run} />}
      {Boolean(run.sampledPercent) && <SeriesCharts query={series} />}
      {Boolean(run.eachGpu?.length) && (
        <Table
          title="Each GPU"
          query={{ isLoading: false, data: { rows: run.eachGpu ?? [] } }}
          empty="None was sampled."
          columns={(col) => [
            col(
              "Node",
              (gpu) => gpu.node,
              (node) => nodeLink(node, run),
            ),
            col("GPU", (gpu) => gpu.gpu),
            col("Utilisation", (gpu) => gpu.percent, meter),
            col("Idle", (gpu) => gpu.idlePercent, percent),
            col("Peak memory", (gpu) => gpu.peakMemoryMib, mib),
            col("Memory", (gpu) => gpu.memoryTotalMib, mib),
          ]}
        />
      )}
      {Boolean(violations.error ?? violations.data?.rows.length) && (
        <ViolationTable title="Violations" query={violations} empty="None." />
      )}
    </>
  );
}

function Advice({ run }: { run: Run }) {
  return (
    <Card title="Advice and charge" span={5}>
      {run.nextTime?.length ? (
        <>
          <p>Next time, ask for this.</p>
          <pre>{run.nextTime.join("\n")}</pre>
        </>
      ) : (
        <p>
          {run.state === "COMPLETED"
            ? "Nothing in its figures calls for another request."
            : "There is advice only once a run has completed, or hit a limit."}
        </p>
      )}
      <h3>How it is charged</h3>
      <pre>{run.arithmetic ?? "It has no charge."}</pre>
    </Card>
  );
}

function Priority({ run }: { run: Run }) {
  return (
    <Card
      title="Priority"
      span={5}
      actions={<a href={withValues("/fairshare", { cluster: run.cluster, user: run.user })}>Fairshare</a>}
    >
      <Loaded query={useQuery("priorities", { cluster: run.cluster, user: run.user })}>
        {({ rows }) =>
          rows
            .filter((row) => row.job === run.job)
            .map((row) => (
              <Facts
                key={row.partition}
                of={{
                  Place: row.place && `${row.place} of ${row.of} in ${row.partition}`,
                  Priority: number(row.priority),
                  "From fairshare": number(row.fairShare),
                  "From age": number(row.age),
                  "From QOS": row.qos && number(row.qos),
                  "From partition": row.partitionTerm && number(row.partitionTerm),
                  "From size": row.jobSize && number(row.jobSize),
                  "From TRES": row.tres && number(row.tres),
                  "From association": row.association && number(row.association),
                  "Less nice": row.nice,
                }}
              />
            ))
        }
      </Loaded>
    </Card>
  );
}
