import { useQuery } from "../../api/query";
import { useFilters } from "../../ui/address";
import { clipped, prose } from "../../ui/figures";
import { TextFilter } from "../../ui/filters";
import { count } from "../../ui/format";
import { Page, say } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { ago, time } from "../../ui/time";

export function Audit() {
  const { actor, action, subject } = useFilters();
  const log = useQuery("audit", { actor, action, subject, limit: 25 });
  return (
    <Page
      title="Audit log"
      answer={say(log, ({ rows: [last], total }) =>
        last ? `${count(total.entries, "entry", "entries")}, the latest ${ago(last.at)}.` : "No entry matches.",
      )}
      filters={
        <>
          <TextFilter label="Who" name="actor" />
          <TextFilter label="Action" name="action" />
          <TextFilter label="Subject" name="subject" />
        </>
      }
    >
      <Table
        title="Who changed what"
        query={log}
        empty="Nothing here has been changed."
        columns={(col) => [
          col("When", (row) => row.at, time),
          col("Who", (row) => row.actor, clipped),
          col("Action", (row) => row.action),
          col("Subject", (row) => row.subject, clipped),
          col("Detail", (row) => row.detail, prose),
        ]}
      />
    </Page>
  );
}
