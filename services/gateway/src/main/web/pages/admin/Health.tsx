import { useQuery } from "../../api/query";
import { badge, prose } from "../../ui/figures";
import { percent } from "../../ui/format";
import { Page, say } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { ago } from "../../ui/time";
import { Sources } from "./Sources";

export function Health() {
  const health = useQuery("health");
  const sources = useQuery("clusters");
  const late = sources.data?.rows.filter((row) => row.stale || row.failure).map((row) => row.cluster);
  return (
    <Page
      title="Health"
      answer={say(health, ({ rows }) => {
        const slow = new Set(rows.filter((row) => row.state !== "running").map((row) => row.service));
        const services = rows.some((row) => row.state === "unknown")
          ? "Kafka does not answer."
          : slow.size > 0
            ? `Stopped or behind: ${[...slow].join(", ")}.`
            : "Every service keeps up.";
        return `${services} ${late?.length ? `The data of ${late.join(" and ")} is not fresh.` : ""}`;
      })}
    >
      <Sources query={sources} />
      <Table
        title="Services"
        hint="Each reads its topics from Kafka"
        query={health}
        first={50}
        empty="Nothing is known."
        columns={(col) => [
          col("Service", (row) => row.service),
          col("Topic", (row) => row.topic),
          col("State", (row) => row.state, badge),
          col("Readers", (row) => row.members),
          col("Records behind", (row) => row.lagRecords),
        ]}
      />
      <Table
        title="Telemetry"
        span={6}
        query={useQuery("telemetry")}
        empty="No node reports. 'sluice agents add' prints the steps that install the agent."
        columns={(col) => [
          col("Cluster", (row) => row.cluster),
          col("Reporting", (row) => row.nodes),
          col("Silent", (row) => row.silent),
          col("Faulty", (row) => row.faulty),
          col("GPU use", (row) => row.gpuPercent, percent),
        ]}
      />
      <Table
        title="Targets of alerts"
        span={6}
        query={useQuery("notify")}
        empty="Alerts go nowhere. A target is set in the site's file, under 'notifier'."
        columns={(col) => [
          col("Target", (row) => row.target),
          col("Last sent", (row) => row.lastSent, ago),
          col("Owed", (row) => row.undelivered),
          col("Failure", (row) => row.failure, prose),
        ]}
      />
    </Page>
  );
}
