import type { Schema } from "../../api/types";
import { Legend } from "../../ui/Chart";
import { count } from "../../ui/format";

/** In the order in which they are drawn. Each is also the name of a colour. */
export const GPU_STATES = {
  busy: "busy",
  held: "in jobs",
  idle: "held but idle",
  free: "free",
  stranded: "stranded",
  down: "down",
} as const;

export type GpuStates = Record<keyof typeof GPU_STATES, number>;

export const eachState = (states: GpuStates) =>
  (Object.keys(GPU_STATES) as (keyof GpuStates)[]).map((state) => ({
    name: state === "held" && states.busy + states.idle > 0 ? "in jobs, not measured" : GPU_STATES[state],
    colour: state,
    count: states[state],
  }));

/** Slurm tells which GPUs are in jobs, and only samples tell which of those work. The two can be seconds apart. */
export function statesOf(
  gpus: Schema<"GpuRow">,
  sampled: { busyHeldGpus?: number | null; idleHeldGpus?: number | null } | undefined,
): GpuStates {
  const allocated = gpus.allocated ?? 0;
  const idle = Math.min(allocated, sampled?.idleHeldGpus ?? 0);
  const busy = Math.min(allocated - idle, sampled?.busyHeldGpus ?? 0);
  return {
    busy,
    held: allocated - busy - idle,
    idle,
    free: gpus.free ?? 0,
    stranded: gpus.stranded ?? 0,
    down: gpus.unavailable ?? 0,
  };
}

export function describe(states: GpuStates): string {
  return eachState(states)
    .filter((state) => state.count > 0)
    .map((state) => `${state.count} ${state.name}`)
    .join(", ");
}

export function StateLegend({ states }: { states: GpuStates }) {
  const isAlwaysShown = (state: string) => ["free", "stranded", "down"].includes(state);
  return <Legend of={eachState(states).filter((state) => state.count > 0 || isAlwaysShown(state.colour))} />;
}

export function GpuBar({ name, states }: { name: string; states: GpuStates }) {
  const parts = eachState(states).filter((state) => state.count > 0);
  return (
    <div class="gpu-bar">
      <div class="spread">
        <h3>{name}</h3>
        <span class="hint">
          {count(
            parts.reduce((sum, part) => sum + part.count, 0),
            "GPU",
          )}
        </span>
      </div>
      <div class="parts" aria-hidden="true">
        {parts.map((part) => (
          <span key={part.colour} style={{ flexGrow: part.count, background: `var(--${part.colour})` }} />
        ))}
      </div>
      <StateLegend states={states} />
    </div>
  );
}
