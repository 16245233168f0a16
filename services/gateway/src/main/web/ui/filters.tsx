import { useEffect, useRef } from "preact/hooks";
import { me } from "../api/me";
import { filtered, go, useFilters } from "./address";
import { Choice, named, type Options } from "./fields";
import { addDays, dayName, lastDay, monthStart, today } from "./time";

function Input(props: {
  label: string;
  type: "search" | "date";
  value: string | undefined;
  onEnter: (text: string) => void;
}) {
  const input = useRef<HTMLInputElement>(null);
  // A live page is drawn again while somebody types, so only a change of the address may replace the text.
  useEffect(() => {
    if (input.current && input.current.value !== (props.value ?? "")) {
      input.current.value = props.value ?? "";
    }
  }, [props.value]);
  const enter = ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
    currentTarget.validity.valid && props.onEnter(currentTarget.value.trim());
  return (
    <label class="field">
      <span>{props.label}</span>
      <input
        ref={input}
        type={props.type as "search"}
        min="1970-01-01"
        max="9000-01-01"
        autocomplete="off"
        onChange={enter}
        onInput={(event) => event.currentTarget.value === "" && enter(event)}
      />
    </label>
  );
}

export function TextFilter({ label, name }: { label: string; name: string }) {
  return (
    <Input label={label} type="search" value={useFilters()[name]} onEnter={(text) => go(filtered({ [name]: text }))} />
  );
}

export function ChoiceFilter({
  label,
  name,
  options,
  usual = "",
}: {
  label: string;
  name: string;
  options: Options;
  usual?: string | undefined;
}) {
  const chosen = useFilters()[name] ?? usual;
  const all = options.some(([value]) => value === chosen) ? options : [...options, ...named([chosen])];
  return (
    <Choice
      label={label}
      name={name}
      options={all}
      initial={chosen}
      onChoose={(value) => go(filtered({ [name]: value }))}
    />
  );
}

export const clusterOptions = (): Options => [["", "All"], ...named(me.clusters)];

export function ClusterFilter() {
  return (me.clusters?.length ?? 0) > 1 ? (
    <ChoiceFilter label="Cluster" name="cluster" options={clusterOptions()} />
  ) : null;
}

export interface Period {
  from?: string | undefined;
  to?: string | undefined;
}

const PERIODS = {
  "30d": ["Last 30 days", "in the last 30 days", (day) => ({ from: addDays(day, -29) })],
  month: ["This month", "this month", (day) => ({ from: monthStart(day) })],
  "last-month": ["Last month", "last month", (day) => ({ from: monthStart(day, -1), to: monthStart(day) })],
  "12m": ["Last 12 months", "in the last 12 months", (day) => ({ from: monthStart(day, -11) })],
  year: ["This year", "this year", (day) => ({ from: `${day.slice(0, 4)}-01-01` })],
  "last-year": [
    "Last year",
    "last year",
    (day) => ({ from: `${Number(day.slice(0, 4)) - 1}-01-01`, to: `${day.slice(0, 4)}-01-01` }),
  ],
  all: ["All time", "in all", () => ({})],
} satisfies Record<string, [string, string, (today: string) => Period]>;

type PeriodName = keyof typeof PERIODS;

export const periodOf = (name: PeriodName): Period => PERIODS[name][2](today());

/** The period in the address, by name or by its dates, with its words and its filter. */
export function usePeriod(usual: PeriodName, without: PeriodName[] = []) {
  const offered = (Object.keys(PERIODS) as PeriodName[]).filter((name) => !without.includes(name));
  const filters = useFilters();
  const [from, to] = [filters.from, filters.to].map((day) => (day && Date.parse(day) ? addDays(day, 0) : undefined));
  const name =
    from || to || filters.period === "dates" ? undefined : (offered.find((one) => one === filters.period) ?? usual);
  const period = name ? periodOf(name) : { from, to };
  const choose = (dates: Period) => go(filtered({ period: "dates", ...period, ...dates }));
  const options: Options = offered.map((one) => [one, PERIODS[one][0]]);
  return {
    period,
    during: name
      ? PERIODS[name][1]
      : [from && `from ${dayName(from)}`, to && `up to ${dayName(lastDay(to))}`].filter(Boolean).join(" ") || "in all",
    periodFilter: (
      <>
        <Choice
          label="Period"
          name="period"
          options={[...options, ["dates", "Other dates"]]}
          initial={name ?? "dates"}
          onChoose={(value) => (value === "dates" ? choose({}) : go(filtered({ period: value, from: "", to: "" })))}
        />
        {!name && <Input label="From" type="date" value={from} onEnter={(day) => choose({ from: day })} />}
        {!name && (
          <Input label="To" type="date" value={lastDay(to)} onEnter={(day) => choose({ to: day && addDays(day, 1) })} />
        )}
      </>
    ),
  };
}
