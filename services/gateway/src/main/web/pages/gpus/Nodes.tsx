import { useMemo } from "preact/hooks";
import { isAdmin } from "../../api/me";
import { partOf, useQuery } from "../../api/query";
import type { Schema } from "../../api/types";
import { useFilters } from "../../ui/address";
import { clusterColumn } from "../../ui/columns";
import { Badge, meter, prose } from "../../ui/figures";
import { ChoiceFilter, ClusterFilter, TextFilter } from "../../ui/filters";
import { count, gpuTypes, mib, whole } from "../../ui/format";
import { nodeLink } from "../../ui/links";
import { Card, Loaded, Page, Stale, say } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { NodeMap } from "./NodeMap";
import { type GpuStates, StateLegend, statesOf } from "./states";

const SHOWN = [
  ["", "All nodes"],
  ["free", "With free GPUs"],
  ["idle", "With held but idle GPUs"],
  ["stranded", "With stranded GPUs"],
  ["down", "With GPUs down"],
] as const;

export const nodeStates = (states: string) => states.split("+").map((state) => <Badge key={state} state={state} />);

export const partUsed = (used: number | null | undefined, all: number | null | undefined) =>
  used == null || !all ? null : Math.round((1000 * used) / all) / 10;

/** So that n2 comes before n10. A collator would take a tenth of a second for 10,000 nodes. */
function byNumbers<Row extends { cluster?: string | null; node?: string | null }>(rows: Row[] = []): Row[] {
  return rows
    .map((row) => ({ row, key: `${row.cluster}/${row.node}`.replace(/\d+/g, (digits) => digits.padStart(9, "0")) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ row }) => row);
}

export function Nodes() {
  const { cluster, partition, name = "", only } = useFilters();
  const gpus = useQuery("gpus", { cluster, partition });
  const nodes = useQuery("nodes", { cluster, partition });
  const held = useQuery("telemetry/held", isAdmin() && { cluster });
  const key = (row: { cluster?: string | null; node?: string | null }) => `${row.cluster}/${row.node}`;

  const { byCluster, isShown } = useMemo(() => {
    const sampled = new Map(held.data?.rows.map((row) => [key(row), row]));
    const isNamed = (row: { node?: string | null }) => row.node?.toLowerCase().includes(name.toLowerCase());
    const tiles = byNumbers(gpus.data?.rows)
      .filter(isNamed)
      .map((row) => ({
        cluster: `${row.cluster}`,
        node: `${row.node}`,
        gpus: row.total ?? 0,
        states: statesOf(row, sampled.get(key(row))),
      }))
      .filter((tile) => !only || tile.states[only as keyof GpuStates] > 0);
    const keys = only ? new Set(tiles.map(key)) : undefined;
    return {
      byCluster: [...Map.groupBy(tiles, (tile) => tile.cluster)],
      isShown: (row: Schema<"NodeRow">) => (keys ? keys.has(key(row)) : isNamed(row)),
    };
  }, [gpus.data, held.data, name, only]);

  const listed = useMemo(() => byNumbers(nodes.data?.rows), [nodes.data]);

  return (
    <Page
      title="Nodes"
      answer={say(gpus, ({ total }) =>
        total.total
          ? `${whole(total.free)} of ${count(total.total, "GPU")} can take a job now. ${whole(total.stranded)} stranded, ${whole(total.unavailable)} down or drained.`
          : "No node with GPUs is known.",
      )}
      filters={
        <>
          <ClusterFilter />
          <TextFilter label="Partition" name="partition" />
          <TextFilter label="Node" name="name" />
          <ChoiceFilter label="Show" name="only" options={SHOWN.filter(([state]) => state !== "idle" || isAdmin())} />
        </>
      }
    >
      <Stale rows={gpus.data?.rows} />
      {byCluster.length === 0 && (gpus.isLoading || gpus.error) && (
        <Card title="Map">
          <Loaded query={gpus}>{() => null}</Loaded>
        </Card>
      )}
      {byCluster.map(([cluster, tiles]) => {
        const sum = { busy: 0, held: 0, idle: 0, free: 0, stranded: 0, down: 0 };
        for (const state of Object.keys(sum) as (keyof GpuStates)[]) {
          sum[state] = tiles.reduce((gpus, tile) => gpus + tile.states[state], 0);
        }
        return (
          <Card
            key={cluster}
            title={cluster}
            hint={`${count(tiles.length, "node")}, one cell for each GPU`}
            actions={<StateLegend states={sum} />}
          >
            <Loaded query={gpus}>{() => <NodeMap cluster={cluster} tiles={tiles} />}</Loaded>
          </Card>
        );
      })}
      <Table
        title="Nodes"
        query={partOf(nodes, () => ({ rows: listed.filter(isShown) }))}
        empty="No node matches. Nodes are known once a cluster is followed, or 'scontrol show nodes' is imported."
        columns={(col) => [
          col("Node", (row) => row.node, nodeLink),
          clusterColumn(col),
          col("State", (row) => row.state?.join("+"), nodeStates),
          col("Partitions", (row) => row.partitions?.join(", ")),
          col("GPUs", (row) => gpuTypes(row.gpuTypes)),
          col("CPUs", (row) => row.cpus),
          col("CPUs in jobs", (row) => partUsed(row.allocatedCpus, row.cpus), meter),
          col("Memory", (row) => row.memoryMib, mib),
          col("Memory in jobs", (row) => partUsed(row.allocatedMemoryMib, row.memoryMib), meter),
          col("Reason", (row) => row.reason, prose),
        ]}
      />
    </Page>
  );
}
