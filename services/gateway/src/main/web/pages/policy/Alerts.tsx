import { post, remove } from "../../api/client";
import { useQuery } from "../../api/query";
import type { Schema } from "../../api/types";
import { Button, change } from "../../ui/actions";
import { useFilters } from "../../ui/address";
import { Ask } from "../../ui/dialog";
import { Field } from "../../ui/fields";
import { badge, prose } from "../../ui/figures";
import { ChoiceFilter, ClusterFilter, TextFilter } from "../../ui/filters";
import { count, words } from "../../ui/format";
import { Notice, Page, say } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { ago, time } from "../../ui/time";
import { matching } from "./Exemptions";
import { Messages } from "./Messages";

type Alert = Schema<"AlertRow">;

export function Alerts() {
  const { cluster, kind, all } = useFilters();
  const alerts = useQuery("alerts", { cluster, kind, open: !all, limit: 25 });
  const failure = alerts.data?.total.deliveryFailure;
  return (
    <Page
      title="Alerts"
      answer={say(alerts, ({ total }) =>
        all
          ? `There ${total.alerts === 1 ? "has" : "have"} been ${count(total.alerts, "alert")}.`
          : `${total.alerts ? count(total.alerts, "alert is", "alerts are") : "No alert is"} open.`,
      )}
      filters={
        <>
          <ChoiceFilter
            label="Show"
            name="all"
            options={[
              ["", "Open"],
              ["true", "All"],
            ]}
          />
          <TextFilter label="Kind" name="kind" />
          <ClusterFilter />
        </>
      }
    >
      {failure && <Notice tone="bad">Alerts are not delivered. {failure}</Notice>}
      <Table
        title="Alerts"
        query={alerts}
        empty="There is none."
        rowActions={actions}
        columns={(col) => [
          col("Severity", (alert) => alert.severity, badge),
          col(
            "Alert",
            (alert) => `${alert.title}. ${alert.text}`,
            (_, alert) =>
              prose(
                <>
                  <a href={alert.page ?? "/alerts"}>{alert.title}</a>
                  <span class="hint">{alert.text}</span>
                </>,
              ),
          ),
          col("Cluster", (alert) => alert.cluster),
          col("User", (alert) => alert.user),
          col("Opened", (alert) => alert.opened, ago),
          col("State", stateOf, prose),
        ]}
      />
      <Silences />
      <Messages />
    </Page>
  );
}

function stateOf({ state, silenced, acknowledgedBy }: Alert) {
  return state !== "open"
    ? words(state)
    : silenced
      ? "Silenced"
      : acknowledgedBy
        ? `Acknowledged by ${acknowledgedBy}`
        : "Open";
}

function actions(alert: Alert) {
  const acknowledge = () =>
    change("The alert is acknowledged", post("alerts/acknowledgements", { number: alert.number }));
  return (
    alert.state === "open" && (
      <>
        {!alert.acknowledgedBy && <Button key={alert.number} label="Acknowledge" look="plain" run={acknowledge} />}
        {!alert.silenced && <Silence label="Silence" look="plain" of={alert} />}
      </>
    )
  );
}

function Silence({ label, look, of }: { label: string; look?: "plain"; of: Alert }) {
  return (
    <Ask
      label={label}
      title="Silence alerts"
      look={look}
      run={(typed) => change("The silence is added", post("alerts/silences", typed))}
    >
      <p class="hint">It holds back the messages of alerts that match all that you fill in.</p>
      <div class="form">
        <Field label="Kind" name="kind" initial={of.kind} />
        <Field label="Cluster" name="cluster" initial={of.cluster} />
        <Field label="Nodes or file system" name="place" initial={of.place} />
        <Field label="User" name="user" initial={of.user} />
      </div>
      <Field label="For a time such as 4h or 7d" name="for" initial="4h" required />
      <Field label="Reason" name="reason" />
    </Ask>
  );
}

function Silences() {
  return (
    <Table
      title="Silences"
      query={useQuery("alerts/silences")}
      empty="Nothing is silenced."
      actions={<Silence label="Add silence" of={{}} />}
      rowActions={({ id }) => (
        <Button
          key={id}
          label="End"
          look="plain"
          run={() => change("The silence has ended", remove("alerts/silences/{id}", { id }))}
        />
      )}
      columns={(col) => [
        col("Matches", (row) => matching(row, ["kind", "cluster", "place", "user"]), prose),
        col("From", (row) => row.from, time),
        col("Until", (row) => row.until, time),
        col("Reason", (row) => row.reason, prose),
        col("By", (row) => row.author),
      ]}
    />
  );
}
