import { post } from "../../api/client";
import { useQuery } from "../../api/query";
import { Button, change } from "../../ui/actions";
import { prose } from "../../ui/figures";
import { count } from "../../ui/format";
import { Page, say } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { time } from "../../ui/time";

export function DeadLetters() {
  const letters = useQuery("dead-letters");
  return (
    <Page
      title="Dead letters"
      answer={say(letters, ({ total }) =>
        total.deadLetters
          ? `${count(total.deadLetters, "record")} could not be handled.`
          : "Every record has been handled.",
      )}
    >
      <Table
        title="Records set aside"
        hint="They block nothing. Replay one once its cause is mended; if it fails again, it comes back here."
        query={letters}
        empty="There is none."
        rowActions={({ id }) => (
          <Button
            key={id}
            label="Replay"
            look="plain"
            run={() => change("The record is replayed", post("dead-letters/{id}/replay", { id }))}
          />
        )}
        columns={(col) => [
          col("When", (row) => row.at, time),
          col("Service", (row) => row.service),
          col("Topic", (row) => row.topic),
          col("Reason", (row) => row.reason, prose),
        ]}
      />
    </Page>
  );
}
