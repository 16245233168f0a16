import { post } from "../../api/client";
import { isAdmin } from "../../api/me";
import { useQuery } from "../../api/query";
import type { Schema } from "../../api/types";
import { change } from "../../ui/actions";
import { filtered, useFilters } from "../../ui/address";
import { Ask } from "../../ui/dialog";
import { Field } from "../../ui/fields";
import { badge, clipped } from "../../ui/figures";
import { TextFilter } from "../../ui/filters";
import { capital, count, money, words } from "../../ui/format";
import { Notice, Page, say } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { dayName, monthName, monthStart, today } from "../../ui/time";

export function Invoices() {
  const { period, payer } = useFilters();
  const closings = useQuery("periods");
  const invoices = useQuery("invoices", { period, payer });
  return (
    <Page
      title="Invoices"
      answer={say(closings, ({ rows: [latest] }) => {
        if (!latest) {
          return "No month is closed yet. Set the issuer and payers with the sluice command, then draft one.";
        }
        const step =
          { draft: "waits for review", reviewed: "is ready to issue", issued: "is closed" }[`${latest.state}`] ??
          "must be drafted again";
        return `${monthName(latest.period)} ${step}: ${count(latest.invoices, "invoice")} for ${money(latest.gross)} with VAT.`;
      })}
      actions={
        <Ask
          label="Draft a month"
          title="Draft a month's invoices"
          look="primary"
          run={({ month }) => change("The month is drafted", post("periods/{month}/draft", { month }))}
        >
          <Field label="Month" name="month" initial={monthStart(today(), -1).slice(0, 7)} required />
          <p class="hint">This replaces any open draft, and sends nothing.</p>
        </Ask>
      }
      filters={
        <>
          <TextFilter label="Month, such as 2026-03" name="period" />
          <TextFilter label="Payer's id" name="payer" />
        </>
      }
    >
      <Table
        title="Months"
        query={closings}
        first={6}
        empty="None has been drafted."
        rowActions={nextStep}
        columns={(col) => [
          col(
            "Month",
            (row) => row.period,
            (month) => <a href={filtered({ period: month })}>{monthName(month)}</a>,
          ),
          col("State", (row) => row.state, badge),
          col("Invoices", (row) => row.invoices),
          col("Net", (row) => row.net, money),
          col("With VAT", (row) => row.gross, money),
          col("Unpriced runs", (row) => row.unpricedRuns),
          col("Reviewed by", (row) => row.reviewedBy),
          col("Issued", (row) => row.issuedOn, dayName),
        ]}
      />
      <Table
        title="Invoices and credit notes"
        query={invoices}
        largest="Month"
        empty="None matches."
        columns={(col) => [
          col(
            "Number",
            (row) => row.number ?? `Draft ${row.id}`,
            (number, row) => <a href={`/invoices/${row.id}`}>{number}</a>,
          ),
          col("Kind", (row) => row.kind, words),
          col("State", (row) => (row.cancelledBy ? "cancelled" : row.state), badge),
          col("Month", (row) => row.period, monthName),
          col("Payer", (row) => row.payer?.name, clipped),
          col("Grant", (row) => row.grant, clipped),
          col("Due", (row) => row.dueOn, dayName),
          col("Net", (row) => row.net, money),
          col("With VAT", (row) => row.gross, money),
        ]}
      />
    </Page>
  );
}

/** The draft's number makes sure that what is issued is what this page showed. */
function nextStep({ state, period: month, draft, invoices, gross, gaps }: Schema<"Closing">) {
  const what = `${count(invoices, "invoice")} for ${money(gross)}`;
  const warnings = gaps?.map((gap) => (
    <Notice key={gap} tone="warn">
      {capital(gap)}
    </Notice>
  ));
  if (state === "draft") {
    return (
      <Ask
        label="Mark as reviewed"
        title={`Have you checked ${monthName(month)}?`}
        run={() => change("The draft is reviewed", post("periods/{month}/review", { month, draft }))}
      >
        <p>It has {what}.</p>
        {warnings}
      </Ask>
    );
  }
  return (
    state === "reviewed" && (
      <Ask
        label="Issue"
        title={`Issue ${monthName(month)}?`}
        look="primary"
        run={({ reason }) => change("The invoices are issued", post("periods/{month}/issue", { month, draft, reason }))}
      >
        <p>{what} get their numbers, and never change after that.</p>
        {warnings}
        {Boolean(gaps?.length) && isAdmin() && (
          <Field label="Why it is closed over these gaps" name="reason" required />
        )}
      </Ask>
    )
  );
}
