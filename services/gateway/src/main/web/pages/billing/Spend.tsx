import { useQuery } from "../../api/query";
import type { Schema } from "../../api/types";
import { filtered, useFilters } from "../../ui/address";
import { BarChart, stepOf } from "../../ui/Chart";
import type { MakeColumn } from "../../ui/columns";
import { Stats } from "../../ui/figures";
import { ClusterFilter, TextFilter, usePeriod } from "../../ui/filters";
import { cents, count, money, whole } from "../../ui/format";
import { Card, Loaded, Notice, Page, say } from "../../ui/Page";
import { Table } from "../../ui/Table";

const amounts = (col: MakeColumn<Schema<"RowCharge">>) => [
  col("Cost", (row) => row.cost, money),
  col("Service units", (row) => row.serviceUnits, cents),
  col("Runs", (row) => row.runs),
];

const narrowing = (filter: string) => (name: string) => <a href={filtered({ [filter]: name })}>{name}</a>;

export function Spend() {
  const { cluster, account, user, partition } = useFilters();
  const { period, during, periodFilter } = usePeriod("30d");
  const chosen = { cluster, account, user, partition, ...period };
  const overTime = useQuery("charges", { ...chosen, by: `${stepOf(period)},cluster` });
  const byAccount = useQuery("charges", { ...chosen, by: "account" });
  const byUser = useQuery("charges", { ...chosen, by: "user" });
  const byPartition = useQuery("charges", { ...chosen, by: "partition" });
  const total = byAccount.data?.total;
  const hasMoney = overTime.data?.total.cost != null;

  return (
    <Page
      title="Spend"
      answer={say(byAccount, ({ total }) =>
        total.cost == null
          ? `${whole(total.serviceUnits)} service units ${during}.`
          : `${money(total.cost)} ${during}, before VAT.`,
      )}
      filters={
        <>
          <ClusterFilter />
          <TextFilter label="Account" name="account" />
          <TextFilter label="User" name="user" />
          <TextFilter label="Partition" name="partition" />
          {periodFilter}
        </>
      }
    >
      {Boolean(total?.unpricedRuns) && (
        <Notice tone="warn">
          {count(total?.unpricedRuns, "run")} cannot be priced, and these figures lack them. 'sluice charges unpriced'
          lists them.
        </Notice>
      )}
      {total?.cost != null && Boolean(total.unitsWithoutPrice) && (
        <Notice tone="warn">
          {whole(total.unitsWithoutPrice)} service units are from days with no price, and the cost lacks them.
        </Notice>
      )}
      <Stats
        of={[
          ["Cost", money(total?.cost), total && total.cost == null ? "no price is set" : "before VAT"],
          ["Service units", whole(total?.serviceUnits)],
          ["Runs", whole(total?.runs)],
          ["Users", whole(byUser.data?.rows.filter((row) => row.user).length)],
        ]}
      />
      <Card title={`${hasMoney ? "Cost" : "Service units"} by ${stepOf(period)}`}>
        <Loaded query={overTime}>
          {({ rows }) => (
            <BarChart
              label={`Spend ${during}`}
              rows={rows}
              period={period}
              stack={(row) => `${row.cluster}`}
              value={(row) => (hasMoney ? row.cost : row.serviceUnits)}
              format={hasMoney ? money : whole}
              empty="Nothing was charged in this period."
            />
          )}
        </Loaded>
      </Card>
      <Table
        title="By account"
        hint="Each account includes all below it"
        query={byAccount}
        largest="Service units"
        first={100}
        tree={{ id: (row) => `${row.account}`, parent: (row) => row.parent }}
        empty="Nothing was charged."
        columns={(col) => [
          col("Account", (row) => row.account, narrowing("account")),

          ...amounts(col),
        ]}
      />
      <Table
        title="By user"
        span={6}
        query={byUser}
        largest="Service units"
        first={10}
        empty="Nothing was charged."
        columns={(col) => [col("User", (row) => row.user, narrowing("user")), ...amounts(col)]}
      />
      <Table
        title="By partition"
        span={6}
        query={byPartition}
        largest="Service units"
        first={10}
        empty="Nothing was charged."
        columns={(col) => [col("Partition", (row) => row.partition, narrowing("partition")), ...amounts(col)]}
      />
    </Page>
  );
}
