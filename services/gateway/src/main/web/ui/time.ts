import { me } from "../api/me";
import { duration, format } from "./format";

export const DAY_MS = 86_400_000;

let clock: Intl.DateTimeFormat | undefined;

/** What the site's clocks show at an instant, such as "2025-03-10 14:30:05". */
function wallClock(instant: string | number) {
  clock ??= new Intl.DateTimeFormat("sv", { timeZone: me.timezone ?? "UTC", dateStyle: "short", timeStyle: "medium" });
  return clock.format(new Date(instant));
}

/** The same as milliseconds, for an axis that counts in UTC. A day stands for its start. */
export const wallClockMs = (moment: string) =>
  Date.parse(moment.includes("T") ? `${wallClock(moment).replace(" ", "T")}Z` : moment);

export const time = format<string>((instant) => wallClock(instant).slice(0, 16));

export const secondsSince = (instant: string) => Math.max(0, (Date.now() - Date.parse(instant)) / 1000);

export const ago = format<string>((instant) => `${duration(secondsSince(instant))} ago`);

export const today = () => wallClock(Date.now()).slice(0, 10);

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

/** The first day of a month, counted from that of the day. */
export function monthStart(day: string, months = 0): string {
  const date = new Date(day);
  return new Date(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + months)).toISOString().slice(0, 10);
}

export const dayName = format<string>(dateFormat({ day: "numeric", month: "short", year: "numeric" }));
export const shortDayName = format<string>(dateFormat({ day: "numeric", month: "short" }));
export const monthName = format<string>(dateFormat({ month: "short", year: "numeric" }));

/** The API ends a period with the day after its last. */
export const lastDay = (end: string | null | undefined) => (end ? addDays(end, -1) : undefined);

function dateFormat(options: Intl.DateTimeFormatOptions) {
  const names = new Intl.DateTimeFormat("en-GB", { ...options, timeZone: "UTC" });
  return (day: string) => names.format(new Date(day));
}
