import type { Query } from "../../api/query";
import type { Schema } from "../../api/types";
import { clusterColumn } from "../../ui/columns";
import { badge, clipped } from "../../ui/figures";
import { duration, money, percent } from "../../ui/format";
import { runLink } from "../../ui/links";
import type { CardProps } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { time } from "../../ui/time";

export function RunTable(props: CardProps & { query: Query<{ rows: Schema<"RunRow">[] }>; first?: number }) {
  return (
    <Table
      {...props}
      empty="No job matches."
      columns={(col) => [
        col("Job", (run) => run.job, runLink),
        col("Name", (run) => run.name, clipped),
        col("State", (run) => (run.vanished ? "vanished" : run.state), badge),
        col("User", (run) => run.user),
        col("Account", (run) => run.account),
        clusterColumn(col),
        col("Submitted", (run) => run.submit, time),
        col("Elapsed", (run) => (run.start ? run.activeSeconds : null), duration),
        col("GPUs", (run) => (run.start ? run.gpus : null)),
        col("GPU use", (run) => run.gpuPercent, percent),
        col("CPU use", (run) => run.cpuPercent, percent),
        col("Cost", (run) => (run.start ? run.cost : null), money),
      ]}
    />
  );
}
