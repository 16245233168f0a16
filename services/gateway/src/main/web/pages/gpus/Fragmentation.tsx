import { isAdmin } from "../../api/me";
import { partOf, useQuery } from "../../api/query";
import { useFilters } from "../../ui/address";
import { BarChart, stepOf } from "../../ui/Chart";
import { clusterColumn } from "../../ui/columns";
import { Stats } from "../../ui/figures";
import { ClusterFilter, usePeriod } from "../../ui/filters";
import { count, money, tenths, whole } from "../../ui/format";
import { jobLink, nodeLink } from "../../ui/links";
import { Card, Loaded, Page, Stale, say } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { ago } from "../../ui/time";
import { Advisor } from "./Advisor";
import { causeOf } from "./causes";

export function Fragmentation() {
  const { cluster } = useFilters();
  const { period, during, periodFilter } = usePeriod("30d");
  const gpus = useQuery("gpus", { cluster });
  const scatter = useQuery("scatter", { cluster });
  const history = useQuery("stranded", { recent: true, cluster, ...period, by: `${stepOf(period)},cause` });
  const byUser = useQuery("stranded", { recent: true, cluster, ...period, by: "user,account" });
  const lost = history.data?.total;

  return (
    <Page
      title="Fragmentation"
      answer={say(gpus, ({ total }) =>
        total.stranded
          ? `${count(total.stranded, "GPU is", "GPUs are")} stranded: unused, and out of reach because other jobs hold the rest of the node.`
          : "No GPU is stranded now.",
      )}
      filters={
        <>
          <ClusterFilter />
          {periodFilter}
        </>
      }
    >
      <Stale rows={gpus.data?.rows} />
      <Stats
        of={[
          ["Stranded now", whole(gpus.data?.total.stranded), gpus.data && `of ${count(gpus.data.total.total, "GPU")}`],
          ["Jobs held by scatter", whole(scatter.data?.total.jobs), "enough GPUs are free, but not together"],
          [isAdmin() ? "GPU-hours lost" : "GPU-hours lost to your jobs", whole(lost?.gpuHours), during],
          ["Their worth", money(lost?.cost), "at today's rates; nobody is charged"],
        ]}
      />
      <Card title="Stranded GPU-hours by cause" span={7}>
        <Loaded query={history}>
          {({ rows }) => (
            <BarChart
              label={`Stranded GPU-hours ${during}`}
              rows={rows}
              period={period}
              stack={(row) => causeOf(row.cause)}
              value={(row) => row.gpuHours}
              format={tenths}
              empty="No GPU was stranded in this period."
            />
          )}
        </Loaded>
      </Card>
      <Table
        title="Whose jobs strand them"
        span={5}
        first={6}
        largest="GPU-hours"
        query={byUser}
        empty="Nobody's."
        columns={(col) => [
          col("User", (row) => row.user),
          col("Account", (row) => row.account),
          col("GPU-hours", (row) => row.gpuHours, whole),
          col("Worth", (row) => row.cost, money),
        ]}
      />
      <Table
        title="Nodes with stranded GPUs"
        first={10}
        largest="Stranded"
        query={partOf(gpus, ({ rows }) => ({ rows: rows.filter((row) => row.stranded) }))}
        empty="None now."
        columns={(col) => [
          col("Node", (row) => row.node, nodeLink),
          clusterColumn(col),
          col("Type", (row) => row.gpuTypes?.join(", ")),
          col("GPUs", (row) => row.total),
          col("Stranded", (row) => row.stranded),
          col("Cause", (row) => row.cause, causeOf),
          col(
            "Jobs",
            (row) => row.jobs?.join(" "),
            (_, row) => <span class="spaced">{row.jobs?.map((job) => jobLink(job, row))}</span>,
          ),
        ]}
      />
      {Boolean(scatter.error ?? scatter.data?.rows.length) && (
        <Table
          title="Jobs that wait because free GPUs are scattered"
          first={10}
          query={scatter}
          empty="None now."
          columns={(col) => [
            col("Job", (row) => row.job, jobLink),
            col("User", (row) => row.user),
            col("Partition", (row) => row.partition),
            col("Submitted", (row) => row.submit, ago),
            col("GPUs a node", (row) => row.gpusPerNode),
            col("Free in all", (row) => row.freeGpus),
            col("Most on one node", (row) => row.mostFreeOnANode),
          ]}
        />
      )}
      {isAdmin() && <Advisor cluster={cluster} />}
    </Page>
  );
}
