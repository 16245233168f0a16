import { me } from "../../api/me";
import { useQuery } from "../../api/query";
import type { Schema } from "../../api/types";
import { filtered, useFilters } from "../../ui/address";
import { named } from "../../ui/fields";
import { ChoiceFilter, TextFilter } from "../../ui/filters";
import { cents, factor, share, whole } from "../../ui/format";
import { Page, say } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { Standing } from "./Standing";
import { WhatIf } from "./WhatIf";

type Share = Schema<"Share">;

export function Fairshare() {
  const filters = useFilters();
  const [firstCluster, ...others] = me.clusters ?? [];
  const cluster = filters.cluster ?? firstCluster;
  const shares = useQuery("fairshare", { cluster });
  const users = shares.data?.rows.filter((row) => row.user) ?? [];
  const lowest = users.reduce<Share | undefined>(
    (low, row) => (low && (low.fairShare ?? 1) <= (row.fairShare ?? 1) ? low : row),
    undefined,
  );
  const user = filters.user ?? (users.some((row) => row.user === me.slurmUser) ? me.slurmUser : lowest?.user);
  const own = user === lowest?.user ? lowest : users.find((row) => row.user === user);

  return (
    <Page
      title="Fairshare"
      answer={say(shares, () => {
        if (!own) {
          return user
            ? `${user} has no association on ${cluster} that this login may see.`
            : "No account tree is known.";
        }
        return own === lowest && !filters.user && user !== me.slurmUser
          ? `${user} has the lowest factor of ${whole(users.length)} on ${cluster}: ${factor(own.fairShare)}.`
          : `${user} has the factor ${factor(own.fairShare)} in ${own.account} on ${cluster}, where 1 is the best.`;
      })}
      filters={
        <>
          {others.length > 0 && (
            <ChoiceFilter label="Cluster" name="cluster" options={named(me.clusters)} usual={firstCluster} />
          )}
          <TextFilter label="User" name="user" />
        </>
      }
    >
      {own && !shares.isLoading && <Standing cluster={cluster} user={`${own.user}`} />}
      <Table
        title="Tree"
        hint="The figures of sshare. Choose a user to see why their factor is what it is."
        query={shares}
        first={100}
        tree={{
          id: (row) => (row.user ? `${row.account}/${row.user}/${row.partition}` : `${row.account}`),
          parent: (row) => (row.user ? row.account : row.parent),
        }}
        empty="Follow a cluster, or import what 'sacctmgr dump' writes."
        columns={(col) => [
          col(
            "Account or user",
            (row) => row.user ?? row.account,
            (name, row) =>
              row.user ? (
                <a href={filtered({ user: name })}>{row.partition ? `${name} (${row.partition})` : name}</a>
              ) : (
                name
              ),
          ),

          col("Factor", (row) => row.fairShare, factor),
          col("Shares", (row) => row.rawShares),
          col("Part of shares", (row) => row.normShares, share),
          col("Raw usage", (row) => row.rawUsage, whole),
          col("Part of usage", (row) => row.effectiveUsage, share),
          col("Level", (row) => (row.levelFs == null ? null : Number(row.levelFs)), cents),

          users.some((row) => row.slurmFairShare != null) && col("Slurm's factor", (row) => row.slurmFairShare, factor),
        ]}
      />
      {users.length > 0 && (
        <WhatIf key={`${cluster}/${user}`} cluster={cluster} user={own?.user} account={own?.account} />
      )}
    </Page>
  );
}
