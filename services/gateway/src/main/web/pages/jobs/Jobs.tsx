import { useQuery } from "../../api/query";
import { useFilters } from "../../ui/address";
import { ChoiceFilter, ClusterFilter, TextFilter, usePeriod } from "../../ui/filters";
import { count } from "../../ui/format";
import { Page, say } from "../../ui/Page";
import { RunTable } from "./RunTable";

const STATES = [
  ["", "Any"],
  ["PENDING", "Pending"],
  ["RUNNING,SUSPENDED", "Running"],
  ["COMPLETED", "Completed"],
  ["FAILED,NODE_FAIL,BOOT_FAIL,OUT_OF_MEMORY,TIMEOUT,DEADLINE", "Failed in any way"],
  ["OUT_OF_MEMORY", "Out of memory"],
  ["TIMEOUT", "Timeout"],
  ["CANCELLED", "Cancelled"],
  ["REQUEUED,PREEMPTED", "Requeued or preempted"],
] as const;

export function Jobs() {
  const { cluster, user, account, state, search } = useFilters();
  const { period, periodFilter } = usePeriod("all");
  const sought = /^\d+([_+]\d+)?$/.test(search ?? "") ? { job: search } : { name: search };
  const runs = useQuery("runs", { cluster, user, account, state, ...sought, ...period, limit: 50 });
  return (
    <Page
      title="Jobs"
      answer={say(runs, ({ total }) => `${count(total.runs, "run matches", "runs match")}.`)}
      filters={
        <>
          <TextFilter label="Job id or name" name="search" />
          <TextFilter label="User" name="user" />
          <TextFilter label="Account" name="account" />
          <ChoiceFilter label="State" name="state" options={STATES} />
          <ClusterFilter />
          {periodFilter}
        </>
      }
    >
      <RunTable title="Runs" hint="The latest submitted first. A requeued job has several." query={runs} first={50} />
    </Page>
  );
}
