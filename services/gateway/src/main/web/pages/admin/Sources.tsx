import type { Query } from "../../api/query";
import type { Answer } from "../../api/types";
import { Badge, prose } from "../../ui/figures";
import { Table } from "../../ui/Table";
import { ago, time } from "../../ui/time";

export function Sources({ query }: { query: Query<Answer<"get", "clusters">> }) {
  return (
    <Table
      title="How fresh the data is"
      query={query}
      empty="No cluster is followed, so the figures are those of imported files."
      columns={(col) => [
        col("Cluster", (row) => row.cluster),
        col(
          "State",
          (row) => (row.failure ? "failed" : row.stale ? "stale" : "live"),
          (state) => <Badge state={state} />,
        ),
        col("Last poll", (row) => row.lastPoll, ago),
        col("Sources", (row) => row.sources?.join(", ")),
        col(
          "History since",
          (row) => row.historySince,
          (since, row) => `${time(since)}${row.backfilling ? ", and reading on" : ""}`,
        ),
        col("Compared with slurmdbd", (row) => row.lastReconciled, ago),
        col("Failure", (row) => row.failure, prose),
      ]}
    />
  );
}
