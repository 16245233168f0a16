import { useEffect } from "preact/hooks";
import { post } from "../../api/client";
import { announceOwnChange } from "../../api/live";
import { me } from "../../api/me";
import { partOf, useQuery } from "../../api/query";
import { Form, type Typed, useTask } from "../../ui/actions";
import { Field } from "../../ui/fields";
import { Facts, prose } from "../../ui/figures";
import { count, whole } from "../../ui/format";
import { Card, Loaded, Page } from "../../ui/Page";
import { Table } from "../../ui/Table";

async function send([file, options]: [File, Typed]) {
  return { ...(await post("imports", { ...options, name: file.name }, file)), name: file.name };
}

export function Import() {
  const task = useTask(send);
  const done = task.data;
  const progress = useQuery("imports/{id}", done ? { id: done.id } : null);
  const isFinished = !progress.isLoading && progress.data?.total.finished;
  const behind = progress.data?.rows.filter((row) => !row.finished).map((row) => row.service);
  useEffect(() => {
    isFinished && announceOwnChange();
  }, [isFinished]);
  return (
    <Page
      title="Import"
      answer={
        task.isLoading || (done && !isFinished)
          ? `Importing${behind?.length ? `, until ${behind.join(", ")} have it` : ""}…`
          : done
            ? `${done.name} is imported${done.rejected ? `, but for ${count(done.rejected, "line")}` : ""}.`
            : "Give Sluice any file that Slurm prints. The same file twice changes nothing."
      }
    >
      <Card
        title="File"
        hint="The output of sacct, scontrol, sacctmgr, sshare or slurmrestd, or a quota listing; plain or gzip"
      >
        <Form onSubmit={(typed, form) => task.start([form.get("file") as File, typed])}>
          <div class="wide">
            <Field label="File to import" name="file" type="file" required />
          </div>
          <Field label="Cluster, in place of any that it names" name="cluster" />
          <Field label="Its time zone" name="timezone" placeholder={me.timezone ?? ""} />
          <Field label="Columns, if it has no header" name="columns" />
          <Field label="File system, for a quota listing" name="filesystem" />
          <Field label="When a listing was printed" name="at" placeholder="now" />
          <button type="submit" class="primary" disabled={task.isLoading}>
            Import
          </button>
        </Form>
      </Card>
      {task.hasBegun && (
        <Card title="Result">
          <Loaded query={task}>
            {({ format, clusters, runs, found }) => (
              <Facts
                of={{
                  "Read as": format,
                  Clusters: clusters?.join(", "),
                  Runs: runs && whole(runs),
                  Found: Object.entries(found ?? {})
                    .map(([kind, amount]) => `${whole(amount)} ${kind}`)
                    .join(", "),
                }}
              />
            )}
          </Loaded>
        </Card>
      )}
      {Boolean(done?.rejected) && (
        <Table
          title="Rejected lines"
          hint="The other lines were kept"
          query={partOf(task, ({ rejections }) => ({ rows: rejections ?? [] }))}
          empty="None is listed."
          columns={(col) => [col("Line", (row) => row.line?.toString()), col("Cause", (row) => row.cause, prose)]}
        />
      )}
    </Page>
  );
}
