import type { ComponentChildren } from "preact";
import { withValues } from "../../api/client";
import type { Query } from "../../api/query";
import type { Schema } from "../../api/types";
import { useFilters } from "../../ui/address";
import { fullness, Meter, prose } from "../../ui/figures";
import { money, whole } from "../../ui/format";
import type { CardProps } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { dayName, lastDay } from "../../ui/time";

export type Budget = Schema<"Standing">;

export function forecastOf(budget: Pick<Budget, "state" | "runsOutOn" | "enforced">): string {
  if (budget.state === "open") {
    return budget.runsOutOn ? `Runs out on ${dayName(budget.runsOutOn)}` : "Lasts to its end";
  }
  return budget.state === "exhausted"
    ? `Exhausted${budget.enforced ? ", and enforced" : ""}`
    : budget.state === "ended"
      ? "Ended"
      : "Not begun";
}

export const nameOf = ({ account, cluster }: Budget) => (cluster ? `${account} on ${cluster}` : account);

const amount = (value: number, budget: Budget) => (budget.unit === "units" ? whole(value) : money(value));

interface Props extends CardProps {
  query: Query<{ rows: Budget[] }>;
  rowActions?: ((budget: Budget) => ComponentChildren) | false;
}

export function BudgetTable(props: Props) {
  const filters = useFilters();
  return (
    <Table
      {...props}
      largest="Used (%)"
      empty="There is no budget that this login sees whole."
      columns={(col) => [
        col("Account", nameOf, (name, { id }) => <a href={withValues("/budgets", { ...filters, id })}>{name}</a>),
        col("Last day", (budget) => lastDay(budget.to), dayName),
        col("Unit", (budget) => budget.unit),
        col("Budget", (budget) => budget.amount, amount),
        col("Committed", (budget) => budget.committed, amount),
        col("Left", (budget) => budget.left, amount),
        col(
          "Used (%)",
          (budget) => budget.usedPercent,
          (used, budget) => (
            <Meter value={used} more={(100 * (budget.committed ?? 0)) / (budget.amount || 1)} tone={fullness(used)} />
          ),
        ),
        col("Forecast", forecastOf, prose),
      ]}
    />
  );
}
