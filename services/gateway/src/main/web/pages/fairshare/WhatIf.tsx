import { post } from "../../api/client";
import { isAdmin } from "../../api/me";
import { partOf } from "../../api/query";
import { Form, type Typed, useTask } from "../../ui/actions";
import { Choice, Field, named } from "../../ui/fields";
import { count, factor, whole, words } from "../../ui/format";
import { Card } from "../../ui/Page";
import { Table } from "../../ui/Table";

type Name = string | null | undefined;

const ALGORITHMS = ["fair-tree", "classic", "depth-oblivious"];

export function WhatIf({ cluster, user, account }: { cluster: Name; user: Name; account: Name }) {
  const outcome = useTask(({ holder, shares, halfLife, algorithm, tres, time, partition, charged }: Typed) =>
    post(
      "fairshare/what-if",
      { cluster },
      {
        shares: shares && { [holder ?? ""]: shares },
        halfLife,
        algorithm,
        job: (tres || time || partition) && { user, account: charged, tres, time, partition },
      },
    ),
  );
  const moves = outcome.data?.total;
  return (
    <>
      <Card title="What if" hint="Fill in any of these. Nothing changes in Slurm.">
        <Form onSubmit={outcome.start}>
          <Field label="Account, or account/user" name="holder" initial={isAdmin() ? account : `${account}/${user}`} />
          <Field label="Had these shares" name="shares" placeholder="40" />
          <Field label="Half-life" name="halfLife" placeholder="14d" />
          <Choice label="Algorithm" name="algorithm" options={[["", "As it is"], ...named(ALGORITHMS, words)]} />
          {user && (
            <div class="form wide">
              <Field label={`A job of ${user}`} name="tres" placeholder="cpu=8,gres/gpu=2" />
              <Field label="Had run for" name="time" placeholder="12h" />
              <Field label="In the partition" name="partition" />
              <Field label="On the account" name="charged" initial={account} />
            </div>
          )}
          <button type="submit" class="primary">
            Work it out
          </button>
        </Form>
      </Card>
      {outcome.hasBegun && (
        <Table
          title="Ranks before and after"
          hint={
            moves &&
            `${count(moves.rise, "association rises", "associations rise")} and ${whole(moves.fall)} fall. Rank 1 is the best.`
          }
          query={partOf(outcome, ({ rows }) => ({
            rows: rows.filter((row) => row.fairShareBefore !== row.fairShareAfter),
          }))}
          largest="Places gained"
          first={15}
          empty="No factor changes."
          columns={(col) => [
            col("User", (row) => row.user),
            col("Account", (row) => row.account),
            col("Rank before", (row) => row.rankBefore),
            col("Rank after", (row) => row.rankAfter),
            col("Places gained", (row) => row.rankBefore && row.rankAfter && row.rankBefore - row.rankAfter),
            col("Factor before", (row) => row.fairShareBefore, factor),
            col("Factor after", (row) => row.fairShareAfter, factor),
          ]}
        />
      )}
    </>
  );
}
