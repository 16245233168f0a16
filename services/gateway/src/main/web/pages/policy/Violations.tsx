import { useQuery } from "../../api/query";
import { useFilters } from "../../ui/address";
import { Stats } from "../../ui/figures";
import { ClusterFilter, TextFilter, usePeriod } from "../../ui/filters";
import { count, money, whole } from "../../ui/format";
import { Page, say } from "../../ui/Page";
import { ViolationTable } from "./ViolationTable";

export function Violations() {
  const { cluster, rule, user, account } = useFilters();
  const { period, during, periodFilter } = usePeriod("30d");
  const chosen = { cluster, rule, user, account };
  const open = useQuery("violations", { ...chosen, open: true, limit: 10 });
  const all = useQuery("violations", { ...chosen, ...period, limit: 25 });
  const total = all.data?.total;
  return (
    <Page
      title="Violations"
      answer={say(open, (now) => (
        <>
          {now.total.open ? count(now.total.open, "violation is", "violations are") : "No violation is"} open.{" "}
          {Boolean(total?.wastedCost) && `Jobs wasted ${money(total?.wastedCost)} ${during}.`}
        </>
      ))}
      filters={
        <>
          <TextFilter label="Rule" name="rule" />
          <TextFilter label="User" name="user" />
          <TextFilter label="Account" name="account" />
          <ClusterFilter />
          {periodFilter}
        </>
      }
    >
      <Stats
        of={[
          ["Violations", whole(total?.violations), during],
          ["Wasted", money(total?.wastedCost), "charged, and not used"],
          ["Idle GPU-hours", whole(total?.wastedGpuHours)],
          ["Idle CPU-hours", whole(total?.wastedCpuHours)],
        ]}
      />
      <ViolationTable title="Open now" query={open} first={10} empty="Nothing breaks a rule now." />
      <ViolationTable title="All in the period" query={all} empty="Nothing broke a rule in this period." />
    </Page>
  );
}
