import { partOf, useQuery } from "../../api/query";
import type { Schema } from "../../api/types";
import { type Curve, LineChart } from "../../ui/Chart";
import { cents, factor, share } from "../../ui/format";
import { Card, Loaded } from "../../ui/Page";
import { Table } from "../../ui/Table";

const FORECAST_MS = 15 * 86_400_000;

const nameOf = (row: { account?: string | null; partition?: string | null }) =>
  row.partition ? `${row.account} (${row.partition})` : `${row.account}`;

const curves = (rows: Schema<"SharePoint">[] = []): Curve[] =>
  [...Map.groupBy(rows, nameOf)].map(([name, points]) => ({
    name,
    points: points.map((point) => [point.at, point.fairShare]),
  }));

/** One user's factor: how it has gone, how it recovers, and where in the tree it is decided. */
export function Standing({ cluster, user }: { cluster: string | undefined; user: string }) {
  const why = useQuery("fairshare/why", { cluster, user });
  const history = useQuery("fairshare/history", { cluster, user });
  const forecast = useQuery("fairshare/forecast", { cluster, user });
  const soon = forecast.data?.rows.filter((point) => Date.parse(point.at ?? "") < Date.now() + FORECAST_MS);
  return (
    <>
      <Card title={`History of ${user}`} hint="The last 30 days, and from now on if they start no more jobs" span={6}>
        <Loaded query={partOf(history, ({ rows }) => rows)}>
          {(rows) => (
            <LineChart
              label={`The fairshare factor of ${user}`}
              format={factor}
              max={1}
              axis={cents}
              curves={[
                ...curves(rows),
                ...curves(soon).map((curve, index) => ({
                  ...curve,
                  name: `${curve.name}, forecast`,
                  continues: index,
                })),
              ]}
            />
          )}
        </Loaded>
      </Card>
      <Table
        title="Why"
        span={6}
        query={partOf(why, ({ rows }) => ({ rows: rows.flatMap((one) => one.levels ?? []) }))}
        empty="No level holds them back."
        columns={(col) => [
          col("Level", (level) => level.name),

          col("Shares", (level) => level.partOfShares, share),
          col("Usage", (level) => level.partOfUsage, share),
          col("Users ahead", (level) => level.usersAhead),
        ]}
      >
        {why.data?.rows.map((one) => (
          <p key={one.summary}>{one.summary}</p>
        ))}
      </Table>
    </>
  );
}
