import type { Query } from "../../api/query";
import type { Schema } from "../../api/types";
import { clusterColumn, type MakeColumn } from "../../ui/columns";
import { clipped, prose } from "../../ui/figures";
import { duration, gpuTypes, mib, words } from "../../ui/format";
import { jobLink } from "../../ui/links";
import type { CardProps } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { secondsSince } from "../../ui/time";

type Row = Schema<"QueueRow">;
type Props = CardProps & { query: Query<{ rows: Row[] }> };

const gpus = (col: MakeColumn<Row>) => col("GPUs", (row) => gpuTypes(row.gpuTypes) || row.gpus?.toString());

export function WaitingJobs({ isBrief, ...props }: Props & { isBrief?: boolean }) {
  return (
    <Table
      {...props}
      empty="No job waits that this login may see."
      columns={(col) => [
        col("Job", (row) => row.job, jobLink),
        !isBrief && col("Name", (row) => row.name, clipped),
        col("User", (row) => row.user),
        !isBrief && clusterColumn(col),
        !isBrief && col("Partition", (row) => row.partition),
        gpus(col),
        !isBrief && col("Priority", (row) => row.priority),
        col("Waits for", (row) => (row.submit ? Math.round(secondsSince(row.submit)) : null), duration),
        isBrief ? col("Reason", (row) => row.reason, clipped) : col("Why", (row) => row.why ?? row.reason, prose),
      ]}
    />
  );
}

export function RunningJobs(props: Props) {
  return (
    <Table
      {...props}
      empty="No job runs that this login may see."
      columns={(col) => [
        col("Job", (row) => row.job, jobLink),
        col("Name", (row) => row.name, clipped),
        col("User", (row) => row.user),
        col("Account", (row) => row.account),
        clusterColumn(col),
        col("State", (row) => row.state, words),
        col("Nodes", (row) => row.nodes, clipped),
        gpus(col),
        col("CPUs", (row) => row.cpus),
        col("Memory", (row) => row.memoryMib, mib),
        col("Elapsed", (row) => row.activeSeconds, duration),
        col("Limit", (row) => row.timeLimitSeconds, duration),
      ]}
    />
  );
}
