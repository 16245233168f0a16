import { withValues } from "../../api/client";
import { leadsAGroup, me } from "../../api/me";
import { partOf, useQuery } from "../../api/query";
import { Badge, fullness, Meter, Stats } from "../../ui/figures";
import { periodOf } from "../../ui/filters";
import { count, factor, hours, money, percent, UNKNOWN, whole } from "../../ui/format";
import { jobLink } from "../../ui/links";
import { Card, Empty, Loaded, Page, say } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { BudgetTable, forecastOf } from "../billing/BudgetTable";
import { RunTable } from "../jobs/RunTable";
import { ViolationTable } from "../policy/ViolationTable";
import { QuotaTable } from "../storage/QuotaTable";

/** A login with no Slurm user, as a professor's can be, sees its accounts' work here. */
export function Mine() {
  const user = me.slurmUser;
  const month = periodOf("30d");
  const queue = useQuery("queue", user ? { user } : null);
  const runs = useQuery("runs", { user, limit: 10 });
  const charges = useQuery("charges", { user, ...month });
  const usage = useQuery("usage", { user, ...month });
  const violations = useQuery("violations", { user, ...month, limit: 5 });
  const grades = useQuery("share-policy/grades", user ? { user } : null);
  const storage = useQuery("storage", { owner: user });
  const grade = grades.data?.rows[0];
  const open = violations.data?.total.open;

  return (
    <Page
      title="My page"
      answer={
        user
          ? say(queue, ({ total }) => (
              <>
                You have {count(total.running, "job")} running and {whole(total.pending)} waiting.{" "}
                {open ? `${count(open, "violation is", "violations are")} open.` : ""}
              </>
            ))
          : say(usage, ({ total }) => `Your accounts used ${hours(total.gpuSeconds)} GPU-hours in the last 30 days.`)
      }
    >
      <Stats
        of={[
          [
            "GPU-hours, 30 days",
            hours(usage.data?.total.gpuSeconds),
            usage.data && `in ${count(usage.data.total.runs, "run")}`,
          ],
          [
            "Cost, 30 days",
            money(charges.data?.total.cost),
            charges.data &&
              `${whole(charges.data.total.serviceUnits)} service units${charges.data.total.unitsWithoutPrice ? ", not all with a price" : ""}`,
          ],
          [
            "Wasted, 30 days",
            money(violations.data?.total.wastedCost),
            violations.data && count(violations.data.total.violations, "violation"),
          ],
          Boolean(user) && [
            "Grade",
            grade?.grade ?? UNKNOWN,
            grade
              ? `jobs use ${percent(grade.timePercent)} of their time limits`
              : grades.data && "no completed job in a year",
          ],
        ]}
      />
      {user && (
        <>
          <WhyIWait user={user} />
          <OwnBudgets />
        </>
      )}
      {leadsAGroup() && <Group />}
      <RunTable
        title={user ? "My jobs" : "Latest jobs"}
        query={partOf(runs, ({ rows }) => ({ rows }))}
        actions={<a href={withValues("/jobs", { user })}>All jobs</a>}
      />
      <ViolationTable
        title="Violations"
        query={partOf(violations, ({ rows }) => ({ rows }))}
        empty="None in the last 30 days."
        actions={<a href={withValues("/violations", { user })}>All violations</a>}
      />
      <QuotaTable title="Storage" query={storage} first={5} />
    </Page>
  );
}

function WhyIWait({ user }: { user: string }) {
  const waiting = useQuery("queue", { user, state: "pending", limit: 5 });
  const places = useQuery("priorities", Boolean(waiting.data?.rows.length) && { user });
  const shares = useQuery("fairshare", { user });
  const why = useQuery("fairshare/why", Boolean(shares.data?.rows.length) && { user });
  return (
    <Card
      title="Why I wait"
      span={7}
      actions={
        <a href={withValues("/fairshare", { user, cluster: (waiting.data?.rows[0] ?? shares.data?.rows[0])?.cluster })}>
          My fairshare
        </a>
      }
    >
      <Loaded query={waiting}>
        {({ rows }) => (
          <ul class="list">
            {rows.length === 0 && <li>None of your jobs waits.</li>}
            {rows.map((job) => {
              const priority = places.data?.rows.find((one) => one.job === job.job && one.cluster === job.cluster);
              return (
                <li key={job.job}>
                  {jobLink(`${job.job}`, job)}: {job.why ?? job.reason}
                  {priority?.place && (
                    <p class="hint">
                      Number {priority.place} of {priority.of} in {priority.partition}
                    </p>
                  )}
                </li>
              );
            })}
            {why.data?.rows.map((one) => (
              <li key={one.summary}>
                Fairshare in {one.account} on {one.cluster}: {factor(one.fairShare)}
                <p class="hint">{one.summary}</p>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}

function OwnBudgets() {
  return (
    <Card title="Budgets that my jobs count towards" span={5}>
      <Loaded query={useQuery("budgets/own")}>
        {({ rows }) =>
          rows.length === 0 ? (
            <Empty>No budget limits your accounts.</Empty>
          ) : (
            <ul class="list">
              {rows.map((budget) => (
                <li key={budget.id}>
                  <div class="spread">
                    <strong>{budget.account}</strong>
                    {budget.state === "exhausted" && <Badge state={budget.state} />}
                    <Meter value={budget.usedPercent ?? 0} tone={fullness(budget.usedPercent ?? 0)} />
                  </div>
                  <p class="hint">{forecastOf(budget)}</p>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}

function Group() {
  return (
    <>
      <Table
        title="My group in the last 30 days"
        query={useQuery("charges", { ...periodOf("30d"), by: "account,user" })}
        largest="Service units"
        first={8}
        empty="Nobody has run a job."
        columns={(col) => [
          col(
            "User",
            (row) => row.user,
            (user) => <a href={withValues("/jobs", { user })}>{user}</a>,
          ),
          col("Account", (row) => row.account),
          col("Runs", (row) => row.runs),
          col("Service units", (row) => row.serviceUnits, whole),
          col("Cost", (row) => row.cost, money),
        ]}
      />
      <BudgetTable title="My group's budgets" query={useQuery("budgets")} />
    </>
  );
}
