import { isAdmin } from "../../api/me";
import { useQuery } from "../../api/query";
import { useFilters } from "../../ui/address";
import { ClusterFilter, TextFilter } from "../../ui/filters";
import { count, whole } from "../../ui/format";
import { Page, Stale, say } from "../../ui/Page";
import { RunningJobs, WaitingJobs } from "./queueTables";

export function Queue() {
  const { cluster, partition, account, user } = useFilters();
  const chosen = { cluster, partition, account, user, limit: 15 };
  const waiting = useQuery("queue", { ...chosen, state: "pending" });
  const running = useQuery("queue", { ...chosen, state: "running" });
  return (
    <Page
      title="Queue"
      answer={say(
        waiting,
        ({ total }) =>
          `${count(total.running, "job runs", "jobs run")} on ${count(total.gpusInUse, "GPU")}, and ${count(total.pending, "waits", "wait")} for ${whole(total.gpusAskedFor)}  more${isAdmin() ? "" : ", of those that you may see"}.`,
      )}
      filters={
        <>
          <ClusterFilter />
          <TextFilter label="Partition" name="partition" />
          <TextFilter label="Account" name="account" />
          <TextFilter label="User" name="user" />
        </>
      }
    >
      <Stale rows={[...(waiting.data?.rows ?? []), ...(running.data?.rows ?? [])]} />
      <WaitingJobs title="Waiting" hint="By priority, in each cluster" query={waiting} />
      <RunningJobs title="Running" query={running} />
    </Page>
  );
}
