import { BarChart, LineChart } from "echarts/charts";
import { GridComponent, TooltipComponent } from "echarts/components";
import { init, use } from "echarts/core";
import { CanvasRenderer } from "echarts/renderers";
import type { Plot } from "./Chart";
import { colour } from "./theme";

use([BarChart, LineChart, GridComponent, TooltipComponent, CanvasRenderer]);

interface Hovered {
  seriesName: string;
  name: string;
  value: [number, number | null] | number | null;
}

/** Draws into the element until the result is disposed of. */
export function attach(element: HTMLElement) {
  const chart = init(element);
  const resizing = new ResizeObserver(() => chart.resize());
  resizing.observe(element);
  return {
    draw: (plot: Plot) => chart.setOption(options(plot), { replaceMerge: "series" }),
    dispose() {
      resizing.disconnect();
      chart.dispose();
    },
  };
}

function options(plot: Plot) {
  const label = { color: colour("muted"), fontSize: 11, hideOverlap: true };
  const line = { lineStyle: { color: colour("line") } };
  const isBars = plot.categories !== undefined;
  return {
    animation: false,
    useUTC: true,
    textStyle: { fontFamily: getComputedStyle(document.body).fontFamily },
    grid: { top: 10, right: 12, bottom: 2, left: 2, outerBoundsMode: "same", outerBoundsContain: "axisLabel" },
    xAxis: {
      type: isBars ? "category" : "time",
      data: plot.categories,
      axisLine: line,
      axisTick: { show: false },
      axisLabel: isBars ? label : { ...label, formatter: { month: "{d} {MMM}", day: "{d} {MMM}", year: "{d} {MMM}" } },
    },
    yAxis: {
      min: 0,
      max: plot.max,
      interval: plot.max && plot.max / 4,
      splitNumber: 4,
      splitLine: line,
      axisLabel: { ...label, formatter: plot.axis ?? plot.format },
    },
    tooltip: {
      trigger: "axis",
      confine: true,
      backgroundColor: colour("surface"),
      borderColor: colour("line"),
      textStyle: { color: colour("text"), fontSize: 12 },
      formatter: (points: Hovered[]) => tooltip(plot, points),
    },
    series: plot.series.map((series) => ({
      name: series.name,
      data: series.values,
      color: colour(series.colour),
      ...(isBars
        ? { type: "bar", stack: "all", barMaxWidth: 44, barCategoryGap: "25%" }
        : {
            type: "line",
            showSymbol: series.values.length < 3,
            lineStyle: { width: 1.75, type: series.isDashed ? "dashed" : "solid" },
            areaStyle: plot.series.length === 1 ? { opacity: 0.1 } : undefined,
          }),
    })),
  };
}

/** An element, as a text would be read as HTML. */
function tooltip(plot: Plot, points: Hovered[]) {
  const first = points[0]?.value;
  const box = document.createElement("div");
  box.className = "tooltip";
  box.textContent = [
    Array.isArray(first) ? new Date(first[0]).toISOString().slice(0, 16).replace("T", " ") : points[0]?.name,
    ...points.map(({ seriesName, value }) => `${seriesName}: ${plot.format(Array.isArray(value) ? value[1] : value)}`),
  ].join("\n");
  return box;
}
