import { withValues } from "../../api/client";
import type { Query } from "../../api/query";
import type { Schema } from "../../api/types";
import { fullness, Meter } from "../../ui/figures";
import { bytes, whole } from "../../ui/format";
import type { CardProps } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { ago, dayName } from "../../ui/time";

export function QuotaTable(props: CardProps & { query: Query<{ rows: Schema<"StorageRow">[] }>; first?: number }) {
  return (
    <Table
      {...props}
      largest="Of quota (%)"
      empty="No listing names this storage. An agent sends them, or they can be imported."
      columns={(col) => [
        col(
          "Owner",
          (row) => row.owner,
          (owner) => <a href={withValues("/storage", { owner })}>{owner}</a>,
        ),
        col("Kind", (row) => row.kind),
        col("File system", (row) => (row.fileset ? `${row.filesystem}/${row.fileset}` : row.filesystem)),
        col("Used", (row) => row.usedBytes, bytes),
        col("Quota", (row) => row.quotaBytes, bytes),
        col("Files", (row) => row.files, whole),
        col(
          "Of quota (%)",
          (row) => row.percent,
          (used) => <Meter value={used} tone={fullness(used)} />,
        ),
        col("Growth a day", (row) => row.bytesADay, bytes),
        col("Full on", (row) => row.fullOn, dayName),
        col("Listed", (row) => row.at, ago),
      ]}
    />
  );
}
