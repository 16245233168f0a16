import type { Query } from "../../api/query";
import type { Report, Schema } from "../../api/types";
import { LineChart } from "../../ui/Chart";
import { type Format, mib, number, percent } from "../../ui/format";
import { Card, Empty, Loaded } from "../../ui/Page";

type Figure = Exclude<keyof Schema<"Point">, "at">;

const CHARTS: [title: string, figure: Figure, format: Format<number>, max?: number][] = [
  ["GPU utilisation", "gpuPercent", percent, 100],
  ["GPU memory", "gpuMemoryUsedMib", mib],
  ["Busy CPUs", "busyCpus", number],
  ["Memory", "memoryUsedMib", mib],
];

/** The samples of a run or a node. What was never measured has no chart. */
export function SeriesCharts({ query }: { query: Query<Report<Schema<"Point">>> }) {
  const rows = query.data?.rows ?? [];
  if (rows.length === 0 || query.error) {
    return (
      <Card title="Charts">
        <Loaded query={query}>{() => <Empty>There is no sample in this time.</Empty>}</Loaded>
      </Card>
    );
  }
  return (
    <>
      {CHARTS.filter(([, figure]) => rows.some((point) => point[figure] != null)).map(
        ([title, figure, format, max]) => (
          <Card key={title} title={title} span={6}>
            <LineChart
              label={title}
              format={format}
              max={max}
              isSampled
              curves={[{ name: title, points: rows.map((point) => [point.at, point[figure]]) }]}
            />
          </Card>
        ),
      )}
    </>
  );
}
