export interface Tree<Row> {
  id: (row: Row) => string;
  parent: (row: Row) => string | null | undefined;
}

export interface Line<Row> {
  row: Row;
  /** Absent in a flat table. */
  branch?: { id: string; depth: number; isOpen: boolean | undefined };
}

/** So many rows are open at first, as far as whole levels fit. */
const OPEN_ROWS = 30;

/** The rows that show, each below its parent. A row whose parent is missing is at the top. */
export function unfold<Row>(rows: Row[], tree: Tree<Row>, toggled: ReadonlyMap<string, boolean>): Line<Row>[] {
  const ids = new Set(rows.map(tree.id));
  const children = Map.groupBy(rows, (row) => {
    const parent = tree.parent(row);
    return parent != null && parent !== tree.id(row) && ids.has(parent) ? parent : null;
  });
  const below = (level: Row[]) => level.flatMap((row) => children.get(tree.id(row)) ?? []);
  const top = children.get(null) ?? [];

  let openLevels = top.length === 1 ? 1 : 0;
  for (let depth = 1, level = below(top), shown = top.length; level.length > 0; depth++, level = below(level)) {
    shown += level.length;
    openLevels = shown <= OPEN_ROWS ? depth : openLevels;
  }

  const lines: Line<Row>[] = [];
  function add(row: Row, depth: number) {
    const id = tree.id(row);
    const isOpen = children.has(id) ? (toggled.get(id) ?? depth < openLevels) : undefined;
    lines.push({ row, branch: { id, depth, isOpen } });
    for (const child of (isOpen && children.get(id)) || []) {
      add(child, depth + 1);
    }
  }
  for (const row of top) {
    add(row, 0);
  }
  return lines;
}
