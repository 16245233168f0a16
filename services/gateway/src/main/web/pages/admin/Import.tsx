import { get, post } from "../../api/client";
import { announceOwnChange } from "../../api/live";
import { me } from "../../api/me";
import { partOf } from "../../api/query";
import type { Schema } from "../../api/types";
import { Form, type Typed, useTask } from "../../ui/actions";
import { Field } from "../../ui/fields";
import { Facts, prose } from "../../ui/figures";
import { count, whole } from "../../ui/format";
import { Card, Loaded, Page } from "../../ui/Page";
import { Table } from "../../ui/Table";

const PROGRESS_MS = 300;

/** Returns once every service has the file. */
async function send([file, { cluster, timezone, columns }]: [File, Typed]): Promise<
  Schema<"Import"> & { name: string }
> {
  const taken = await post("imports", { name: file.name, cluster, timezone, columns }, file);
  while (!(await get("imports/{id}", { id: taken.id })).total.finished) {
    await new Promise((resume) => setTimeout(resume, PROGRESS_MS));
  }
  announceOwnChange();
  return { ...taken, name: file.name };
}

export function Import() {
  const task = useTask(send);
  const done = task.data;
  return (
    <Page
      title="Import"
      answer={
        task.isLoading
          ? "Importing, until every service has the file…"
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
          <Field label="File to import" name="file" type="file" required />
          <Field label="Cluster, if it names none" name="cluster" />
          <Field label="Its time zone" name="timezone" placeholder={me.timezone ?? ""} />
          <Field label="Columns, if it has no header" name="columns" />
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
