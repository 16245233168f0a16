import type { ComponentChildren } from "preact";
import { withValues } from "../../api/client";
import { isAdmin } from "../../api/me";
import type { Query } from "../../api/query";
import type { Schema } from "../../api/types";
import { clusterColumn } from "../../ui/columns";
import { badge, clipped, prose } from "../../ui/figures";
import { money, words } from "../../ui/format";
import { jobLink } from "../../ui/links";
import type { CardProps } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { time } from "../../ui/time";
import { Exempt } from "./Exemptions";

interface Props extends CardProps {
  query: Query<{ rows: Schema<"ViolationRow">[] }>;
  empty: ComponentChildren;
  first?: number;
}

export function ViolationTable(props: Props) {
  return (
    <Table
      {...props}
      rowActions={
        isAdmin() &&
        ((row) => <Exempt label="Exempt" look="plain" of={row.job ? { ...row, user: null, place: null } : row} />)
      }
      columns={(col) => [
        col(
          "Rule",
          (row) => row.rule,
          (rule) => <a href={withValues("/violations", { rule })}>{words(rule)}</a>,
        ),
        col("State", (row) => row.state, badge),
        col(
          "Job or place",
          (row) => row.job ?? row.place,
          (name, row) => (row.job ? jobLink(name, row) : clipped(name)),
        ),
        clusterColumn(col),
        col("User", (row) => row.user),
        col("When", (row) => row.at, time),
        col("Evidence", (row) => row.evidence, prose),
        col("Remedy", (row) => row.advice, prose),
        col("Wasted", (row) => row.wastedCost, money),
      ]}
    />
  );
}
