import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { LiveQuery, Query } from "../api/query";
import { Button } from "./actions";
import { type Column, type Columns, columnsOf, sorted } from "./columns";
import { csv, save } from "./download";
import { whole } from "./format";
import { Card, type CardProps, Empty, Loaded } from "./Page";
import { type Line, type Tree, unfold } from "./tree";

/** A table with more does not fit a phone, where each of its rows is a block of labelled values. */
const NARROW_COLUMNS = 4;

type Rows<Row> = { rows: Row[]; next?: string | null };

interface TableProps<Row> extends CardProps {
  query: Query<Rows<Row>> & Partial<LiveQuery<Rows<Row>>>;
  columns: Columns<NoInfer<Row>>;
  empty: ComponentChildren;
  /** How many rows show until more are asked for. */
  first?: number;
  /** The title of the column that is sorted at first, the largest on top. */
  largest?: string;
  tree?: Tree<NoInfer<Row>>;
  rowActions?: ((row: NoInfer<Row>) => ComponentChildren) | false;
  /** What stands above the rows. */
  children?: ComponentChildren;
}

/** A card with an answer's rows, which can be sorted once all are there, and exported. */
export function Table<Row>(props: TableProps<Row>) {
  const { query, title, tree, rowActions } = props;
  const [shown, setShown] = useState(props.first ?? 25);
  const [order, setOrder] = useState({ title: props.largest, isRising: false });
  const [toggled, setToggled] = useState(new Map<string, boolean>());

  const columns = columnsOf(props.columns);
  const hasMorePages = Boolean(query.data?.next);
  const sortedBy = hasMorePages ? undefined : columns.find((column) => column.title === order.title);
  const rows = sortedBy ? sorted(query.data?.rows ?? [], sortedBy, order.isRising) : (query.data?.rows ?? []);
  const lines: Line<Row>[] = tree ? unfold(rows, tree, toggled) : rows.map((row) => ({ row }));
  const visible = lines.slice(0, shown);
  const figures = new Set(columns.filter((column) => visible.some(({ row }) => typeof column.value(row) === "number")));
  const align = (column: Column<Row>) => (figures.has(column) ? "figure" : undefined);

  async function exportRows() {
    const all = hasMorePages && query.allPages ? (await query.allPages()).rows : rows;
    const saved = tree ? [...columns, ...columnsOf<Row>((col) => [col("Under", tree.parent)])] : columns;
    const header = saved.map((column) => (column.unit ? `${column.title} (${column.unit})` : column.title));
    const name = title.toLowerCase().replace(/[^\p{L}\d]+/gu, "-");
    save(`sluice-${name}.csv`, csv([header, ...all.map((row) => saved.map((column) => column.value(row)))]));
  }

  function showMore() {
    setShown(4 * shown);
    if (hasMorePages && lines.length < 4 * shown) {
      query.lengthen?.();
    }
  }

  const identity = (row: Row) => columns.slice(0, 3).map((column) => column.value(row));

  function header(column: Column<Row>) {
    const isSorted = column === sortedBy;
    const sort = () => setOrder({ title: column.title, isRising: isSorted ? !order.isRising : !figures.has(column) });
    return (
      <th
        scope="col"
        class={align(column)}
        aria-sort={isSorted ? (order.isRising ? "ascending" : "descending") : undefined}
      >
        {hasMorePages ? (
          column.title
        ) : (
          <button type="button" onClick={sort}>
            {column.title}
          </button>
        )}
      </th>
    );
  }

  function cell({ row, branch }: Line<Row>, column: Column<Row>) {
    if (!branch || column !== columns[0]) {
      return column.cell(row);
    }
    return (
      <span class="branch" style={{ paddingLeft: `${1.5 + 1.1 * branch.depth}rem` }}>
        {branch.isOpen !== undefined && (
          <button
            type="button"
            aria-expanded={branch.isOpen}
            aria-label={`Below ${column.value(row)}`}
            onClick={() => setToggled(new Map(toggled).set(branch.id, !branch.isOpen))}
          />
        )}
        {column.cell(row)}
      </span>
    );
  }

  const exporter = rows.length > 0 && (
    <Button label="Export" name={`Export ${title} as CSV`} look="plain" run={exportRows} />
  );
  return (
    <Card
      {...props}
      actions={
        <>
          {props.actions}
          {exporter}
        </>
      }
    >
      {props.children}
      <Loaded query={query}>
        {() =>
          lines.length === 0 ? (
            <Empty>{props.empty}</Empty>
          ) : (
            // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a wide table
            <div class="scroller" tabIndex={0}>
              <table
                aria-label={title}
                class={!tree && columns.length + Number(Boolean(rowActions)) > NARROW_COLUMNS ? "broad" : undefined}
              >
                <thead>
                  <tr>
                    {columns.map(header)}
                    {rowActions && <td />}
                  </tr>
                </thead>
                <tbody>
                  {visible.map((line) => (
                    // The focus must not pass to another row that takes this one's place.
                    <tr key={line.branch?.id ?? `${identity(line.row)}`}>
                      {columns.map((column) => (
                        <td key={column.title} class={align(column)} data-title={column.title}>
                          {cell(line, column)}
                        </td>
                      ))}
                      {rowActions && (
                        <td>
                          <div class="actions">{rowActions(line.row)}</div>
                        </td>
                      )}
                    </tr>
                  ))}
                </tbody>
              </table>
            </div>
          )
        }
      </Loaded>
      {(lines.length > shown || hasMorePages) && (
        <footer>
          <span class="hint">
            {whole(visible.length)} {hasMorePages ? "shown" : `of ${whole(lines.length)}`}
          </span>
          {(lines.length > shown || query.lengthen) && (
            <button type="button" class="plain" onClick={showMore}>
              Show more
            </button>
          )}
        </footer>
      )}
    </Card>
  );
}
