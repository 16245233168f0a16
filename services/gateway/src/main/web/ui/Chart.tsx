import { useEffect, useRef, useState } from "preact/hooks";
import type { Period } from "./filters";
import { bytes, type Format, mib, whole } from "./format";
import { Empty } from "./Page";
import type { attach } from "./plot";
import { isDark } from "./theme";
import { addDays, DAY_MS, lastDay, monthName, monthStart, shortDayName, today, wallClockMs } from "./time";

type Figure = number | null | undefined;

export interface Plot {
  label: string;
  format: Format<number>;
  axis?: (value: number) => string;
  max?: number | undefined;
  /** For stacked bars. Without them, it is lines over time. */
  categories?: string[];
  series: { name: string; colour: string; isDashed?: boolean | undefined; values: (Figure | [number, Figure])[] }[];
}

const COLOURS = 5;
const colourOf = (index: number) => `series-${index % COLOURS}`;

/** The library is loaded only once a page has a chart, after the page's figures show. */
function Chart(plot: Plot) {
  const element = useRef<HTMLDivElement>(null);
  const [canvas, setCanvas] = useState<ReturnType<typeof attach>>();
  const theme = isDark.use();
  useEffect(() => {
    const attached = import("./plot").then(({ attach }) => element.current && attach(element.current));
    attached.then((chart) => chart && setCanvas(chart));
    return () => attached.then((chart) => chart?.dispose());
  }, []);
  useEffect(() => canvas?.draw(plot), [canvas, theme, JSON.stringify(plot)]);
  return (
    <figure class="chart">
      <div ref={element} role="img" aria-label={describe(plot)} aria-busy={!canvas} />
      {plot.series.length > 1 && <Legend of={plot.series} />}
    </figure>
  );
}

function describe({ label, series, format }: Plot) {
  const each = series.map(({ name, values }) => {
    const known = values.flatMap((value) => (Array.isArray(value) ? value[1] : value) ?? []);
    return `${name}: from ${format(known[0])} to ${format(known.at(-1))}, at most ${format(Math.max(0, ...known))}.`;
  });
  return `${label}. ${each.join(" ")}`;
}

export function Legend({
  of,
}: {
  of: { name: string; colour: string; count?: number; isDashed?: boolean | undefined }[];
}) {
  return (
    <ul class="legend">
      {of.map(({ name, colour, count, isDashed }) => (
        <li key={name}>
          <span class={isDashed ? "swatch dashed" : "swatch"} style={{ color: `var(--${colour})` }} />
          {count !== undefined && <strong>{whole(count)}</strong>}
          {name}
        </li>
      ))}
    </ul>
  );
}

export interface Curve {
  name: string;
  points: [at: string | null | undefined, value: Figure][];
  /** A forecast has the colour of what it continues. */
  continues?: number;
}

/** A step that is so much longer than those beside it is a gap in the data, which no line may bridge. */
const GAP_RATIO = 2.5;

function withGaps(points: [number, Figure][]): [number, Figure][] {
  const stepTo = (index: number) => (points[index]?.[0] ?? Number.NaN) - (points[index - 1]?.[0] ?? Number.NaN) || 0;
  return points.flatMap((point, index): [number, Figure][] => {
    const usual = Math.max(stepTo(index - 1), stepTo(index + 1));
    return usual > 0 && stepTo(index) > GAP_RATIO * usual ? [[point[0] - 1, null], point] : [point];
  });
}

/** An axis of bytes ends where its quarters are round in binary units. */
function binaryTop(curves: Curve[]) {
  const peak = Math.max(4, ...curves.flatMap((curve) => curve.points.map(([, value]) => value ?? 0)));
  const grain = 2 ** (Math.floor(Math.log2(peak)) - 1);
  return Math.ceil(peak / grain) * grain;
}

interface LinesProps extends Pick<Plot, "label" | "format" | "max" | "axis"> {
  curves: Curve[];
  /** Whether the points are measurements, of which some can be missing. */
  isSampled?: boolean;
}

export function LineChart({ curves, isSampled, ...plot }: LinesProps) {
  const series = curves.map(({ name, points, continues }, index) => {
    const values = points.map(([at, value]): [number, Figure] => [wallClockMs(at ?? ""), value]);
    return {
      name,
      values: isSampled ? withGaps(values) : values,
      colour: colourOf(continues ?? index),
      isDashed: continues !== undefined,
    };
  });
  return (
    <Chart
      {...plot}
      max={plot.format === bytes || plot.format === mib ? binaryTop(curves) : plot.max}
      series={series}
    />
  );
}

/** Days for up to three months, and else months. */
export function stepOf({ from, to }: Period): "day" | "month" {
  return from && Date.parse(to ?? today()) - Date.parse(from) <= 93 * DAY_MS ? "day" : "month";
}

interface BarsProps<Row> extends Pick<Plot, "label" | "format"> {
  rows: Row[];
  period: Period;
  stack: (row: Row) => string;
  value: (row: Row) => Figure;
  empty: string;
}

export const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 }).format;

/** Totals by day or month as stacked bars, with the days or months that have none. */
export function BarChart<Row extends { day?: string | null; month?: string | null }>(props: BarsProps<Row>) {
  const { period, value } = props;
  const rows = props.rows.filter(value);
  const dayOf = (row: Row) => row.day ?? `${row.month}-01`;
  const days = rows.map(dayOf).sort();
  if (!days[0]) {
    return <Empty>{props.empty}</Empty>;
  }
  const isDaily = Boolean(rows[0]?.day);
  const last = [lastDay(period.to) ?? today(), today()].sort()[0] ?? "";
  const steps: string[] = [];
  for (
    let day = (isDaily && period.from) || days[0];
    day <= last;
    day = isDaily ? addDays(day, 1) : monthStart(day, 1)
  ) {
    steps.push(day);
  }
  const stacks = [...Map.groupBy(rows, props.stack)].sort(([one], [other]) => one.localeCompare(other));
  return (
    <Chart
      label={props.label}
      format={props.format}
      axis={compact}
      categories={steps.map(isDaily ? shortDayName : monthName)}
      series={stacks.map(([name, own], index) => {
        const byDay = new Map(own.map((row) => [dayOf(row), value(row)]));
        return { name, colour: colourOf(index), values: steps.map((day) => byDay.get(day) ?? 0) };
      })}
    />
  );
}
