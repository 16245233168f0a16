import type { ComponentChildren } from "preact";
import { percent, UNKNOWN, words } from "./format";

/** A row of large figures, each as its label, its value and a line below. */
export function Stats({ of }: { of: ([string, string, ComponentChildren?] | false)[] }) {
  return (
    <dl class="stats">
      {of.map(
        (stat) =>
          stat && (
            <div key={stat[0]}>
              <dt>{stat[0]}</dt>
              <dd class="value">{stat[1]}</dd>
              {stat[2] && <dd class="hint">{stat[2]}</dd>}
            </div>
          ),
      )}
    </dl>
  );
}

/** Labelled values. Those that are empty or unknown are left out. */
export function Facts({ of }: { of: Record<string, ComponentChildren> }) {
  return (
    <dl class="facts">
      {Object.entries(of)
        .filter(([, value]) => value && value !== UNKNOWN)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export type Tone = "active" | "warn" | "bad" | "quiet";

const TONES: Record<Tone, string> = {
  active: "live running on issued applied approved allocated mixed delivered",
  warn: "pending suspended open warning draft reviewed behind stale unable preempted drain removals-pending",
  bad: "failed timeout out_of_memory node_fail boot_fail deadline urgent exhausted stopped down not_responding",
  quiet: "",
};

/** A state in words, with a colour that only repeats them. */
export function Badge({ state, tone }: { state: string | null | undefined; tone?: Tone }) {
  const usual = Object.entries(TONES).find(([, states]) => states.split(" ").includes(state?.toLowerCase() ?? ""));
  return <span class={`badge ${tone ?? usual?.[0] ?? "quiet"}`}>{words(state)}</span>;
}

export const badge = (state: string) => <Badge state={state} />;

/** A bar and its percentage. A paler part can follow, for what is still to come. */
export function Meter({ value, more = 0, tone = "active" }: { value: number; more?: number; tone?: Tone }) {
  return (
    <span class={`meter ${tone}`}>
      <span class="track" aria-hidden="true">
        <span style={{ width: `${Math.min(100, value)}%` }} />
        <span class="more" style={{ width: `${Math.max(0, Math.min(100 - value, more))}%` }} />
      </span>
      <span>{percent(value)}</span>
    </span>
  );
}

export const meter = Object.assign((value: number) => <Meter value={value} />, { unit: "%" });

/** For a quota or a budget, of which more is worse. */
export const fullness = (value: number): Tone => (value >= 100 ? "bad" : value >= 80 ? "warn" : "active");

export const code = (text: string) => <code>{text}</code>;

/** Text that may take several lines in a table. */
export const prose = (text: ComponentChildren) => <span class="prose">{text}</span>;

/** A name that may be of any length. */
export const clipped = (text: string) => (
  <span class="clipped" title={text}>
    {text}
  </span>
);
