import { useEffect, useRef, useState } from "preact/hooks";
import type { Period } from "./filters";
import { type Format, whole } from "./format";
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
      {plot.series.length > 1 && <Legend of={plot.series.map(({ name, colour }) => ({ name, colour }))} />}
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

export function Legend({ of }: { of: { name: string; colour: string; count?: number }[] }) {
  return (
    <ul class="legend">
      {of.map(({ name, colour, count }) => (
        <li key={name}>
          <span class="swatch" style={{ background: `var(--${colour})` }} />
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

/** Curves over time. One is broken where two points are further apart than the longest step. */
export function LineChart(
  props: Pick<Plot, "label" | "format" | "max" | "axis"> & { curves: Curve[]; longestStepMs?: number },
) {
  const series = props.curves.map(({ name, points, continues }, index) => {
    const values: [number, Figure][] = [];
    for (const [at, value] of points) {
      const [moment, before] = [wallClockMs(at ?? ""), values.at(-1)?.[0]];
      if (before !== undefined && moment - before > (props.longestStepMs ?? Infinity)) {
        values.push([before + 1, null]);
      }
      values.push([moment, value]);
    }
    return { name, values, colour: colourOf(continues ?? index), isDashed: continues !== undefined };
  });
  return <Chart label={props.label} format={props.format} axis={props.axis} max={props.max} series={series} />;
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

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 }).format;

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
  const steps = [];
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
