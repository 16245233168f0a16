import { isAdmin, me } from "../../api/me";
import { partOf, useQuery } from "../../api/query";
import { useFilters } from "../../ui/address";
import { BarChart } from "../../ui/Chart";
import { Stats } from "../../ui/figures";
import { ClusterFilter, periodOf } from "../../ui/filters";
import { count, money, whole } from "../../ui/format";
import { Card, Loaded, Page, Stale, say } from "../../ui/Page";
import { Sources } from "../admin/Sources";
import { GpuBar, statesOf } from "../gpus/states";
import { WaitingJobs } from "../jobs/queueTables";
import { Attention, useConcerns } from "./Attention";
import { FirstSteps } from "./FirstSteps";

export function Overview() {
  const hasNoCluster = !me.clusters?.length;
  const runs = useQuery("runs", hasNoCluster && isAdmin() && { limit: 1 });
  if (runs.isLoading) {
    return null;
  }
  return runs.data?.total.runs === 0 ? <FirstSteps /> : <Figures />;
}

function Figures() {
  const { cluster } = useFilters();
  const period = periodOf("30d");
  const gpus = useQuery("gpus", { cluster, by: "cluster" });
  const queue = useQuery("queue", { cluster, state: "pending", limit: 6 });
  const usage = useQuery("usage", { cluster, ...period, by: "day,cluster" });
  const wasted = useQuery("violations", { cluster, ...period, limit: 1 });
  const stranded = useQuery("stranded", { recent: true, cluster, ...period });
  const sampled = useQuery("telemetry", { cluster });
  const sources = useQuery("clusters", isAdmin() && {});
  const concerns = useConcerns(cluster, gpus, sources);
  const seen = isAdmin() ? "" : " that you may see";
  const whose = isAdmin() ? "" : " by your jobs";

  return (
    <Page
      title="Overview"
      answer={say(gpus, ({ total }) => (
        <>
          {total.total ? `${whole(total.allocated)} of ${count(total.total, "GPU")} are in jobs` : "No GPU is known"}
          {queue.data && `, and ${count(queue.data.total.pending, `job${seen} waits`, `jobs${seen} wait`)}`}.{" "}
          {concerns.data &&
            (concerns.data.length
              ? `${count(concerns.data.length, "thing needs", "things need")} attention.`
              : "All is well.")}
        </>
      ))}
      actions={<ClusterFilter />}
    >
      <Stale rows={gpus.data?.rows} />
      <Stats
        of={[
          [
            `Running jobs${seen}`,
            whole(queue.data?.total.running),
            queue.data && `on ${count(queue.data.total.gpusInUse, "GPU")}`,
          ],
          [
            `Waiting jobs${seen}`,
            whole(queue.data?.total.pending),
            queue.data && `for ${count(queue.data.total.gpusAskedFor, "GPU")}`,
          ],
          [
            `Wasted${whose}, 30 days`,
            money(wasted.data?.total.wastedCost),
            <a key="wasted" href="/violations">
              {wasted.data ? count(wasted.data.total.violations, "violation") : "Violations"}
            </a>,
          ],
          [
            `Stranded${whose}, 30 days`,
            money(stranded.data?.total.cost),
            <a key="stranded" href="/gpus">
              {stranded.data ? count(stranded.data.total.gpuHours, "GPU-hour") : "Fragmentation"}
            </a>,
          ],
        ]}
      />
      <Attention concerns={concerns} />
      <Card title="GPUs now" span={7} actions={<a href="/nodes">Map</a>}>
        <Loaded query={gpus}>
          {({ rows }) =>
            rows.map((row) => (
              <GpuBar
                key={row.cluster}
                name={`${row.cluster}`}
                states={statesOf(
                  row,
                  sampled.data?.rows.find((one) => one.cluster === row.cluster),
                )}
              />
            ))
          }
        </Loaded>
      </Card>
      <Card title={isAdmin() ? "GPU-hours a day" : "Your GPU-hours a day"} span={5}>
        <Loaded query={usage}>
          {({ rows }) => (
            <BarChart
              label="GPU-hours of the last 30 days"
              rows={rows}
              period={period}
              stack={(row) => `${row.cluster}`}
              value={(row) => (row.gpuSeconds ?? 0) / 3600}
              format={whole}
              empty="No job has used a GPU in the last 30 days."
            />
          )}
        </Loaded>
      </Card>
      <WaitingJobs
        title={
          queue.data?.rows[0] && me.clusters?.length !== 1
            ? `Next on ${queue.data.rows[0].cluster}`
            : "Next in the queue"
        }
        span={7}
        isBrief
        query={partOf(queue, ({ rows }) => ({ rows: rows.filter((row) => row.cluster === rows[0]?.cluster) }))}
        actions={<a href="/queue">Whole queue</a>}
      />
      {isAdmin() && <Sources query={sources} />}
    </Page>
  );
}
