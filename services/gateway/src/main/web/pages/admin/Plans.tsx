import { post } from "../../api/client";
import { partOf, useQuery } from "../../api/query";
import type { Schema } from "../../api/types";
import { change } from "../../ui/actions";
import { Ask } from "../../ui/dialog";
import { Tick } from "../../ui/fields";
import { Badge, badge, code, Facts, prose } from "../../ui/figures";
import { capital, count, words } from "../../ui/format";
import { Card, Notice, Page, say } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { time } from "../../ui/time";

export function Plans() {
  const plans = useQuery("plans");
  return (
    <Page
      title="Plans"
      answer={say(
        plans,
        ({ total }) => `${total.open ? count(total.open, "plan waits", "plans wait") : "No plan waits"} for approval.`,
      )}
    >
      <Table
        title="The latest plans"
        hint="Sluice changes Slurm only by a plan that an admin or a standing rule has approved"
        query={plans}
        empty="None has been made. They come from a sheet of accounts, the share policy, budgets and idle jobs."
        columns={(col) => [
          col(
            "Plan",
            (plan) => plan.id,
            (id) => <a href={`/plans/${encodeURIComponent(id)}`}>{id}</a>,
          ),
          col("State", (plan) => plan.state, badge),
          col("Source", (plan) => plan.source, words),
          col("Cluster", (plan) => plan.cluster),
          col("Made", (plan) => plan.at, time),
          col("Changes", (plan) => plan.changes),
          col("Approved by", (plan) => plan.approver),
          col("Cause", (plan) => plan.cause, prose),
        ]}
      />
    </Page>
  );
}

export function Plan({ id }: { id: string }) {
  const query = useQuery("plans/{id}", { id });
  const plan = query.data?.total;
  return (
    <Page
      title={`Plan ${id}`}
      answer={say(query, ({ total }) =>
        total.state === "pending"
          ? `${count(total.changes, "change")} to ${total.cluster}, waiting for approval.`
          : `${total.made} of ${count(total.changes, "change")} made on ${total.cluster}.`,
      )}
      actions={plan && ["pending", "failed", "removals-pending"].includes(`${plan.state}`) && <Approve {...plan} />}
    >
      {plan?.cause && <Notice tone="warn">{capital(plan.cause)}</Notice>}
      {plan && (
        <Card title="Details">
          <Facts
            of={{
              State: <Badge state={plan.state} />,
              Source: words(plan.source),
              Under: plan.under,
              Made: time(plan.at),
              By: plan.author ?? "a schedule",
              "Approved by": plan.approver,
            }}
          />
        </Card>
      )}
      <Table
        title="Changes"
        query={partOf(query, ({ diff, notes }) => ({ rows: diff ?? [], notes }))}
        empty="It changes nothing."
        columns={(col) => [col("Change", (line) => line, code)]}
      />
      <Table
        title="The commands that it runs"
        query={partOf(query, ({ commands }) => ({ rows: commands ?? [] }))}
        first={10}
        empty="None."
        columns={(col) => [col("Command", (line) => line, code)]}
      />
    </Page>
  );
}

function Approve({ id, cluster, changes, removals }: Schema<"PlanSummary">) {
  return (
    <Ask
      label="Approve"
      title={`Change Slurm on ${cluster}?`}
      look="primary"
      run={(typed) => change("The plan is approved", post("plans/{id}/approval", { id, ...typed }))}
    >
      <p>The plan has {count(changes, "change")}. Each old value is checked first.</p>
      {Boolean(removals) && <Tick label={`Also make its ${count(removals, "removal")}`} name="removals" />}
    </Ask>
  );
}
