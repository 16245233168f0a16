import { get } from "../../api/client";
import { me } from "../../api/me";
import { partOf } from "../../api/query";
import type { Answer, Schema } from "../../api/types";
import { Form, type Typed, useTask } from "../../ui/actions";
import { save } from "../../ui/download";
import { Choice, named } from "../../ui/fields";
import { prose } from "../../ui/figures";
import { capital, count, duration, percent, whole } from "../../ui/format";
import { Card, Loaded, Notice } from "../../ui/Page";
import { Table } from "../../ui/Table";

const leastStranded = (a: Schema<"AdviceRow">, b: Schema<"AdviceRow">) =>
  (a.strandedGpuHours ?? 0) - (b.strandedGpuHours ?? 0);

export function Advisor({ cluster }: { cluster: string | undefined }) {
  const advice = useTask((typed: Typed) => get("advice", { cluster: typed.cluster }));
  return (
    <>
      <Card
        title="Advisor"
        hint="Replays the cluster's own jobs under each remedy, which can take a minute. It changes nothing in Slurm."
      >
        <Form onSubmit={advice.start}>
          <Choice label="Cluster to replay" name="cluster" options={named(me.clusters)} initial={cluster} />
          <button type="submit" class="primary" disabled={advice.isLoading}>
            {advice.isLoading ? "Replaying…" : "Compare remedies"}
          </button>
        </Form>
        {advice.hasBegun && <Loaded query={advice}>{(data) => <Recommendation {...data} />}</Loaded>}
      </Card>
      {advice.data && (
        <Table
          title="Remedies compared"
          hint={`On the later ${count(advice.data.total.checkingRuns, "job")}, which were not used for tuning. Slurm really stranded ${whole(advice.data.total.recorded?.strandedGpuHours)} GPU-hours there.`}
          query={partOf(advice, ({ rows }) => ({ rows: [...rows.slice(0, 1), ...rows.slice(1).sort(leastStranded)] }))}
          first={10}
          empty="No remedy was tried."
          columns={(col) => [
            col("Remedy", (row) => row.remedy, prose),
            col("Stranded GPU-hours", (row) => row.strandedGpuHours, whole),
            col("GPU use (%)", (row) => row.gpuUsePercent),
            col("Mean wait", (row) => row.meanWaitSeconds, duration),
            col("95% wait at most", (row) => row.p95WaitSeconds, duration),
            col("Verdict", (row) => row.verdict, prose),
          ]}
        />
      )}
    </>
  );
}

function Recommendation({ total, files, steps }: Answer<"get", "advice">) {
  return (
    <div class="stack">
      <p class="lead">
        Advice: {total.recommendation}.{" "}
        {Boolean(total.strandingRemovedPercent) &&
          `It removes ${percent(total.strandingRemovedPercent)} of the stranding.`}
      </p>
      {total.cautions?.map((caution) => (
        <Notice key={caution} tone="warn">
          {capital(caution)}
        </Notice>
      ))}
      <div class="actions">
        {Object.entries(files ?? {}).map(([name, text]) => (
          <button key={name} type="button" onClick={() => save(name, text ?? "")}>
            Download {name}
          </button>
        ))}
      </div>
      {Boolean(steps?.length) && <pre>{steps?.join("\n")}</pre>}
    </div>
  );
}
