import { post, withValues } from "../../api/client";
import { useQuery } from "../../api/query";
import type { Schema } from "../../api/types";
import { Form, type Typed, useTask } from "../../ui/actions";
import { Choice, Lines, named } from "../../ui/fields";
import { badge, prose } from "../../ui/figures";
import { type Period, usePeriod } from "../../ui/filters";
import { count, money, whole, words } from "../../ui/format";
import { Card, Page, say } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { Exemptions } from "./Exemptions";

const settingsOf = (rule: Schema<"RuleRow">) =>
  rule.settings
    ?.map((entry) =>
      Object.entries(entry)
        .filter(([key]) => key !== "enabled")
        .map(([key, value]) => `${key}: ${value}`)
        .join(", "),
    )
    .join("; ");

export function Rules() {
  const rules = useQuery("policy");
  return (
    <Page
      title="Rules"
      answer={say(
        rules,
        ({ total }) =>
          `${count(total.on, "rule is", "rules are")} on and ${whole(total.off)} off.${total.unable ? ` ${count(total.unable, "lacks", "lack")} the data to judge.` : ""}`,
      )}
    >
      {rules.data && <Replay rules={rules.data.rows.map((row) => `${row.rule}`)} />}
      <Exemptions />
      <Table
        title="Rules"
        hint="They are set in the site's file, under 'policy'"
        query={rules}
        first={50}
        empty="There is none."
        columns={(col) => [
          col(
            "Rule",
            (row) => row.rule,
            (rule) => <a href={withValues("/violations", { rule })}>{rule}</a>,
          ),
          col("Finds", (row) => row.title, prose),
          col("State", (row) => row.state, badge),
          col("Judged", (row) => row.judged),
          col("Settings", settingsOf, prose),
          col("Lacks", (row) => row.lacks?.join("; "), prose),
        ]}
      />
    </Page>
  );
}

function Replay({ rules }: { rules: string[] }) {
  const { period, periodFilter } = usePeriod("30d");
  const trial = useTask(({ rule, settings, ...chosen }: Typed & Period) =>
    post(
      "policy/trials",
      { from: chosen.from, to: chosen.to },
      { rule, set: settings?.split("\n").filter((line) => line.trim()) },
    ),
  );
  const total = trial.data?.total;
  return (
    <>
      <Card title="Replay a rule" hint="Shows whom it would flag with other settings. Nothing is stored or sent.">
        <Form onSubmit={(typed) => trial.start({ ...typed, ...period })}>
          <Choice label="Rule to replay" name="rule" options={named(rules, words)} />
          {periodFilter}
          <Lines label="Changed settings, one on each line, such as 'after: 30m'" name="settings" rows={2} />
          <button type="submit" class="primary" disabled={trial.isLoading}>
            Replay
          </button>
        </Form>
      </Card>
      {trial.hasBegun && (
        <Table
          title="Whom it would flag"
          hint={
            total &&
            `${count(total.people, "person", "people")} and ${count(total.runs, "run")}, against ${count(total.runsToday, "run")} with today's settings`
          }
          query={trial}
          largest="Runs"
          first={10}
          empty="Nobody."
          columns={(col) => [
            col("User or place", (row) => row.user ?? row.place),
            col("Cluster", (row) => row.cluster),
            col("Runs", (row) => row.runs),
            col("With today's settings", (row) => row.runsToday),
            col("Found now", (row) => row.now),
            col("Wasted", (row) => row.wastedCost, money),
            col("Example", (row) => row.evidence, prose),
          ]}
        />
      )}
    </>
  );
}
