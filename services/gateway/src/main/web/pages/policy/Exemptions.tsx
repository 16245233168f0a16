import { post, remove } from "../../api/client";
import { useQuery } from "../../api/query";
import type { Schema } from "../../api/types";
import { change } from "../../ui/actions";
import { Ask } from "../../ui/dialog";
import { Field } from "../../ui/fields";
import { prose } from "../../ui/figures";
import { words } from "../../ui/format";
import { Table } from "../../ui/Table";
import { time } from "../../ui/time";

type Conditions = Pick<Schema<"Exemption">, "rule" | "cluster" | "user" | "job" | "place">;

export function Exempt({ label, look, of }: { label: string; look?: "plain"; of: Conditions }) {
  return (
    <Ask
      label={label}
      title="Exempt from the rules"
      look={look}
      run={(typed) => change("The exemption is added", post("exemptions", {}, typed))}
    >
      <p class="hint">It covers what matches all that you fill in.</p>
      <div class="form">
        <Field label="Rule" name="rule" initial={of.rule} />
        <Field label="Cluster" name="cluster" initial={of.cluster} />
        <Field label="Job" name="job" initial={of.job} />
        <Field label="User" name="user" initial={of.user} />
        <Field label="Account" name="account" />
        <Field label="Node or file system" name="place" initial={of.place} />
      </div>
      <Field label="Until a date, or for a time such as 7d" name="until" initial="7d" required />
      <Field label="Reason" name="reason" required />
    </Ask>
  );
}

export function Exemptions() {
  return (
    <Table
      title="Exemptions"
      query={useQuery("exemptions")}
      empty="Nobody is exempt."
      actions={<Exempt label="Add exemption" of={{}} />}
      rowActions={({ id, reason }) => (
        <Ask
          label="Withdraw"
          title="Withdraw this exemption?"
          look="plain"
          run={() => change("The exemption is withdrawn", remove("exemptions/{id}", { id }))}
        >
          <p>Its reason is “{reason}”. The violations that it covers show again, past ones too.</p>
        </Ask>
      )}
      columns={(col) => [
        col("Rule", (row) => row.rule ?? "all", words),
        col("Covers", (row) => matching(row, ["cluster", "account", "user", "job", "place"]), prose),
        col("Until", (row) => row.until, time),
        col("Reason", (row) => row.reason, prose),
        col("By", (row) => row.author),
      ]}
    />
  );
}

/** The conditions that are set, such as "cluster iris, user asha". */
export function matching<Row>(row: Row, conditions: (keyof Row & string)[]): string {
  return conditions.flatMap((name) => (row[name] ? `${name} ${row[name]}` : [])).join(", ") || "everything";
}
