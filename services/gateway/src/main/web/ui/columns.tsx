import type { ComponentChildren } from "preact";
import { me } from "../api/me";
import { number, UNKNOWN } from "./format";

type Plain = string | number | boolean;

export interface Column<Row> {
  title: string;
  /** What is sorted and exported. */
  value: (row: Row) => Plain | null | undefined;
  cell: (row: Row) => ComponentChildren;
  unit: string | undefined;
}

/** Makes a column of a value and the way to show it. An unknown value is a dash. */
export type MakeColumn<Row> = <Value extends Plain | null | undefined>(
  title: string,
  value: (row: Row) => Value | null | undefined,
  show?: ((value: Value, row: Row) => ComponentChildren) & { unit?: string },
) => Column<Row>;

export type Columns<Row> = (col: MakeColumn<Row>) => (Column<Row> | false)[];

export function columnsOf<Row>(columns: Columns<Row>): Column<Row>[] {
  return columns((title, value, show) => ({
    title,
    value,
    unit: show?.unit,
    cell(row) {
      const known = value(row);
      if (known == null || known === "") {
        return <span class="unknown">{UNKNOWN}</span>;
      }
      return show ? show(known, row) : typeof known === "number" ? number(known) : String(known);
    },
  })).filter((column) => column !== false);
}

/** A site with one cluster needs no column for it. */
export function clusterColumn<Row extends { cluster?: string | null }>(col: MakeColumn<Row>) {
  return me.clusters?.length !== 1 && col("Cluster", (row) => row.cluster);
}

const byName = new Intl.Collator("en", { numeric: true }).compare;

/** Unknown values come last either way. */
export function sorted<Row>(rows: Row[], column: Column<Row>, isRising: boolean): Row[] {
  return rows.toSorted((one, other) => {
    const [a, b] = [column.value(one), column.value(other)];
    if (a == null || b == null) {
      return Number(a == null) - Number(b == null);
    }
    return (isRising ? 1 : -1) * (typeof a === "number" ? a - Number(b) : byName(String(a), String(b)));
  });
}
