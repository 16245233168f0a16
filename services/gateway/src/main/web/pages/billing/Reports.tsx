import { post, remove } from "../../api/client";
import { isAdmin, keepsBooks, seesWholeAccounts } from "../../api/me";
import { useQuery } from "../../api/query";
import { Button, change, type Typed } from "../../ui/actions";
import { useFilters } from "../../ui/address";
import { Ask } from "../../ui/dialog";
import { download } from "../../ui/download";
import { Choice, Field, named } from "../../ui/fields";
import { prose } from "../../ui/figures";
import { ClusterFilter, TextFilter, usePeriod } from "../../ui/filters";
import { words } from "../../ui/format";
import { Card, Page } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { time } from "../../ui/time";

const FORMATS = ["pdf", "xlsx", "csv", "json"];
const upper = (format: string) => format.toUpperCase();

export function Reports() {
  const { cluster, account } = useFilters();
  const { period, during, periodFilter } = usePeriod("last-month", ["all"]);
  const downloads = (report: "usage" | "facility" | "statement") =>
    !period.from ? (
      <p class="hint">Choose a first day above.</p>
    ) : (
      <div class="actions">
        {FORMATS.map((format) => (
          <Button
            key={format}
            label={upper(format)}
            name={`Download the ${report} as ${upper(format)}`}
            look={format === "pdf" ? "primary" : undefined}
            run={() => download(`${report}.${format}`, `reports/${report}`, { cluster, account, ...period, format })}
          />
        ))}
      </div>
    );
  return (
    <Page
      title="Reports"
      answer={`Documents on ${account ?? (keepsBooks() ? "all accounts" : "all that you see")} ${during}, ready to send.`}
      filters={
        <>
          <TextFilter label="Account" name="account" />
          <ClusterFilter />
          {periodFilter}
        </>
      }
    >
      <Card title="Usage report" span={4}>
        <p class="grows">
          Hours and cost by month, account, user and GPU type, with the largest runs, efficiency, waste and storage.
        </p>
        {downloads("usage")}
      </Card>
      {seesWholeAccounts() && (
        <Card title="Statement" span={4}>
          <p class="grows">One account's charges and credits, in the lines of an invoice.</p>
          {account ? downloads("statement") : <p class="hint">Name an account above.</p>}
        </Card>
      )}
      {isAdmin() && (
        <>
          <Card title="Facility report" span={4}>
            <p class="grows">
              Use against capacity, waits, job sizes, GPU types, efficiency, waste, energy and storage.
            </p>
            {downloads("facility")}
          </Card>
          <Schedules />
        </>
      )}
    </Page>
  );
}

function Schedules() {
  const add = (typed: Typed) => change("The schedule is added", post("reports/schedules", typed));
  return (
    <Table
      title="Mailed on a schedule"
      query={useQuery("reports/schedules")}
      empty="No report is mailed."
      actions={
        <Ask label="Add schedule" title="Mail a report on a schedule" run={add}>
          <Choice label="Report" name="report" options={named(["usage", "facility", "statement"], words)} />
          <Field label="Account" name="account" />
          <Choice label="Every" name="every" options={named(["month", "quarter", "year"], words)} />
          <Choice label="Format" name="format" options={named(FORMATS, upper)} />
          <Field label="To these addresses, with commas between" name="mail" required />
        </Ask>
      }
      rowActions={({ id, mail }) => (
        <>
          <Ask
            label="Send now"
            title="Send it now?"
            look="plain"
            run={() => change("The report is sent", post("reports/schedules/{id}/send", { id }))}
          >
            <p>It goes to {mail?.join(", ")}.</p>
          </Ask>
          <Ask
            label="Remove"
            title={`Stop mailing this to ${mail?.join(", ")}?`}
            look="plain"
            run={() => change("The schedule is removed", remove("reports/schedules/{id}", { id }))}
          />
        </>
      )}
      columns={(col) => [
        col("Report", (row) => row.report, words),
        col("Account", (row) => row.account),
        col("Every", (row) => row.every),
        col("To", (row) => row.mail?.join(", "), prose),
        col("Next", (row) => row.due, time),
        col("Last sent", (row) => row.lastSent, time),
        col("Failure", (row) => row.failure, prose),
      ]}
    />
  );
}
