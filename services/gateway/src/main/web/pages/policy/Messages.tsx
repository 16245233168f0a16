import { useQuery } from "../../api/query";
import { badge, prose } from "../../ui/figures";
import { Table } from "../../ui/Table";
import { time } from "../../ui/time";

export function Messages() {
  return (
    <Table
      title="Chat messages"
      hint="What the channels were sent, the latest first"
      query={useQuery("notify/messages", { limit: 5 })}
      first={5}
      empty="None has been sent. A channel is set in the site's file, under 'notifier'."
      columns={(col) => [
        col("Sent", (row) => row.time, time),
        col("Target", (row) => row.target),
        col(
          "Message",
          (row) => `${row.title}\n${row.text}`,
          (_, row) =>
            prose(
              <>
                <strong>{row.title}</strong>
                <span class="hint">{row.text}</span>
              </>,
            ),
        ),
        col("State", (row) => (row.delivered ? "delivered" : "failed"), badge),
      ]}
    />
  );
}
