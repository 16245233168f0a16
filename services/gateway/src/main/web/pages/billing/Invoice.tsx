import { post } from "../../api/client";
import { useQuery } from "../../api/query";
import { Button, change } from "../../ui/actions";
import { filtered, useFilters } from "../../ui/address";
import { clusterColumn } from "../../ui/columns";
import { Ask } from "../../ui/dialog";
import { download } from "../../ui/download";
import { Field } from "../../ui/fields";
import { Badge, Facts, prose, Stats } from "../../ui/figures";
import { cents, money, number, precise, words } from "../../ui/format";
import { Card, Page, say } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { dayName, monthName, time } from "../../ui/time";

export function Invoice({ id }: { id: string }) {
  const { line } = useFilters();
  const lines = useQuery("invoices/{id}", { id });
  const runs = useQuery("invoices/{id}/lines/{line}", line ? { id, line } : null);
  const invoice = lines.data?.total;
  const name = invoice?.number ?? `draft ${id}`;
  const file = (format: string) => () => download(`invoice-${name}.${format}`, "reports/invoices/{id}", { id, format });
  return (
    <Page
      title={invoice ? `${words(invoice.kind)} ${name}` : "Invoice"}
      answer={say(
        lines,
        ({ total }) => `${money(total.gross)} to ${total.payer?.name} for ${monthName(total.period)}.`,
      )}
      actions={
        invoice && (
          <>
            {invoice.state === "issued" && !invoice.cancelledBy && !invoice.cancels && (
              <Ask
                label="Issue credit note"
                title={`Cancel ${name}?`}
                run={({ reason }) =>
                  change("The credit note is issued", post("invoices/{id}/cancellation", { id, reason }))
                }
              >
                <p>A credit note takes all of it back, and the next draft has its lines anew.</p>
                <Field label="Reason" name="reason" required />
              </Ask>
            )}
            <Button label="Download XLSX" run={file("xlsx")} />
            <Button label="Download PDF" look="primary" run={file("pdf")} />
          </>
        )
      }
    >
      {invoice && (
        <>
          <Stats
            of={[
              ["Net", money(invoice.net)],
              ...(invoice.vat ?? []).map((vat): [string, string] => [
                `VAT of ${number(vat.percent)}%`,
                money(vat.amount),
              ]),
              ["Total", money(invoice.gross)],
            ]}
          />
          <Card title="Details">
            <Facts
              of={{
                State: <Badge state={invoice.state} />,
                Payer: invoice.payer?.name,
                "VAT number": invoice.payer?.vatNumber,
                "Cost centre": invoice.costCentre,
                Grant: invoice.grant,
                Issued: dayName(invoice.issuedOn),
                Due: dayName(invoice.dueOn),
                Cancels: invoice.cancels,
                "Cancelled by": invoice.cancelledBy,
                "Unpriced runs": invoice.unpricedRuns,
              }}
            />
          </Card>
        </>
      )}
      <Table
        title="Lines"
        query={lines}
        empty="It has none."
        rowActions={(row) => Boolean(row.runs) && <a href={filtered({ line: row.line })}>Show runs</a>}
        columns={(col) => [
          col("Line", (row) => row.line?.toString()),
          col("Month", (row) => row.month, monthName),
          col("Account", (row) => row.account),
          col(
            "For",
            (row) =>
              [row.adjustment && "Adjustment:", row.cluster, row.item, row.description].filter(Boolean).join(" "),
            prose,
          ),
          col("Runs", (row) => row.runs),
          col("Service units", (row) => row.serviceUnits, cents),
          col("Price", (row) => row.price, precise),
          col("Amount", (row) => row.amount, money),
        ]}
      />
      {line && (
        <Table
          title={`Runs of line ${line}`}
          query={runs}
          empty="It has none."
          columns={(col) => [
            col("Job", (run) => run.job),
            clusterColumn(col),
            col("User", (run) => run.user),
            col("Submitted", (run) => run.submit, time),
            col("Service units", (run) => run.serviceUnits, cents),
            col("Arithmetic", (run) => run.arithmetic, prose),
          ]}
        />
      )}
    </Page>
  );
}
