import { withValues } from "../../api/client";
import { useQuery } from "../../api/query";
import { type Curve, compact, LineChart } from "../../ui/Chart";
import { money, whole } from "../../ui/format";
import { Card, Loaded } from "../../ui/Page";
import { monthStart, today } from "../../ui/time";
import { type Budget, forecastOf } from "./BudgetTable";

/** A budget's charges, added up month by month, and the line to the day on which it runs out. */
export function BudgetCourse({ budget }: { budget: Budget }) {
  const { account, cluster, from, to, amount, used, runsOutOn } = budget;
  const charges = useQuery("charges", { account, cluster, from, to, by: "month" });
  const isMoney = budget.unit !== "units";
  const now = budget.state === "ended" ? `${to}` : today();
  return (
    <Card
      title={`The course of ${account}`}
      hint={forecastOf(budget)}
      actions={<a href={withValues("/spend", { account, cluster, from, to })}>Its spend</a>}
    >
      <Loaded query={charges}>
        {({ rows }) => {
          const points: Curve["points"] = [[from, 0]];
          let sum = 0;
          for (const row of rows) {
            sum += (isMoney ? row.cost : row.serviceUnits) ?? 0;
            const [start, end] = [monthStart(`${row.month}`), monthStart(`${row.month}`, 1)];
            if (start > `${points.at(-1)?.[0]}`) {
              points.push([start, points.at(-1)?.[1]]);
            }
            if (end < now) {
              points.push([end, sum]);
            }
          }
          const curves: Curve[] = [
            { name: "Used", points: [...points, [now, used]] },
            {
              name: "Budget",
              points: [
                [from, amount],
                [to, amount],
              ],
            },
          ];
          if (runsOutOn) {
            curves.push({
              name: "Forecast",
              points: [
                [now, used],
                [runsOutOn, amount],
              ],
              continues: 0,
            });
          }
          return (
            <LineChart
              label={`The budget of ${account}`}
              format={isMoney ? money : whole}
              axis={compact}
              curves={curves}
            />
          );
        }}
      </Loaded>
    </Card>
  );
}
