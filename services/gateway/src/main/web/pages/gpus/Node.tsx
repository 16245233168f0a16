import { isAdmin } from "../../api/me";
import { useQuery } from "../../api/query";
import { useFilters } from "../../ui/address";
import { Facts, meter, Stats } from "../../ui/figures";
import { ChoiceFilter } from "../../ui/filters";
import { count, gpuTypes, mib, percent, whole } from "../../ui/format";
import { jobLink } from "../../ui/links";
import { Card, Empty, Loaded, Notice, Page, Stale, say } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { addDays, ago, today } from "../../ui/time";
import { RunningJobs } from "../jobs/queueTables";
import { SeriesCharts } from "../jobs/SeriesCharts";
import { causeOf } from "./causes";
import { nodeStates, partUsed } from "./Nodes";
import { describe, GpuBar, statesOf } from "./states";

const DAYS = [
  ["", "Last 24 hours"],
  ["7", "Last 7 days"],
  ["30", "Last 30 days"],
] as const;

export function Node({ id: node }: { id: string }) {
  const { cluster, days } = useFilters();
  const nodes = useQuery("nodes", { cluster, node });
  const gpus = useQuery("gpus", { cluster, node }).data?.rows[0];
  const held = useQuery("telemetry/held", isAdmin() && { cluster, node }).data?.rows[0];
  const sampled = useQuery("telemetry/nodes", isAdmin() && { cluster, node });
  const cards = useQuery("telemetry/gpus", isAdmin() && { cluster, node });
  const jobs = useQuery("queue", { cluster, node });
  const latest = sampled.data?.rows[0];
  const from = Number(days) > 0 ? addDays(today(), -Math.min(400, Number(days))) : undefined;
  const series = useQuery("series/nodes/{node}", latest ? { node, cluster: latest.cluster, from } : null);
  const row = nodes.data?.rows[0];
  const states = gpus && statesOf(gpus, held);

  return (
    <Page
      title={`Node ${node}`}
      answer={say(nodes, () =>
        row
          ? `${states ? `Its GPUs: ${describe(states)}.` : `It has ${count(row.gpus, "GPU")}.`}${gpus?.cause ? ` ${causeOf(gpus.cause)}.` : ""}${row.reason ? ` Reason: ${row.reason}` : ""}`
          : "Slurm has no such node, or this login may not see it.",
      )}
      actions={latest && <ChoiceFilter label="Charts" name="days" options={DAYS} />}
    >
      <Stale rows={nodes.data?.rows} />
      {latest?.stale && <Notice tone="warn">Stale: its last sample is from {ago(latest.at)}.</Notice>}
      {latest?.faults?.map((fault) => (
        <Notice key={fault} tone="warn">
          {fault}
        </Notice>
      ))}
      {row && (
        <Stats
          of={[
            [
              "CPUs in jobs",
              percent(partUsed(row.allocatedCpus, row.cpus)),
              `${whole(row.allocatedCpus)} of ${whole(row.cpus)}`,
            ],
            [
              "Memory in jobs",
              percent(partUsed(row.allocatedMemoryMib, row.memoryMib)),
              `${mib(row.allocatedMemoryMib)} of ${mib(row.memoryMib)}`,
            ],
            Boolean(latest) && ["CPUs busy", percent(latest?.cpuPercent), `load ${whole(latest?.load)}`],
            Boolean(latest?.gpus) && [
              "GPU utilisation",
              percent(latest?.gpuPercent),
              `the mean of ${count(latest?.gpus, "GPU")}`,
            ],
          ]}
        />
      )}
      <Card title="In Slurm">
        <Loaded query={nodes}>
          {() =>
            row ? (
              <>
                <Facts
                  of={{
                    State: row.state?.length && nodeStates(row.state.join("+")),
                    Cluster: row.cluster,
                    Partitions: row.partitions?.join(", "),
                    GPUs: gpuTypes(row.gpuTypes),
                  }}
                />
                {states && <GpuBar name="GPUs now" states={states} />}
              </>
            ) : (
              <Empty>Nothing is known.</Empty>
            )
          }
        </Loaded>
      </Card>
      <RunningJobs title="Jobs on it" query={jobs} />
      {latest && <SeriesCharts query={series} />}
      {isAdmin() && (
        <Table
          title="Each GPU"
          query={cards}
          empty="No agent or exporter reports this node's GPUs."
          columns={(col) => [
            col("GPU", (gpu) => gpu.gpu),
            col("Model", (gpu) => gpu.model),
            col("Job", (gpu) => gpu.job?.toString(), jobLink),
            col("Utilisation", (gpu) => gpu.percent, meter),
            col("Memory", (gpu) => gpu.memoryUsedMib, mib),
            col("Watts", (gpu) => gpu.watts, whole),
            col("°C", (gpu) => gpu.celsius, whole),
            col("ECC errors", (gpu) => gpu.eccErrors),
            col("Throttled by", (gpu) => gpu.throttled?.join(", ")),
          ]}
        />
      )}
    </Page>
  );
}
