import { me } from "../api/me";

export const UNKNOWN = "–";

/** Shows a value, or a dash if it is not known. The unit is that of the value, for the header of an export. */
export type Format<T> = ((value: T | null | undefined) => string) & { unit?: string };

export function format<T>(show: (value: T) => string, unit?: string): Format<T> {
  return Object.assign((value: T | null | undefined) => (value == null ? UNKNOWN : show(value)), { unit });
}

function digits(most: number, least = 0) {
  return format<number>(
    new Intl.NumberFormat("en", { maximumFractionDigits: most, minimumFractionDigits: least }).format,
  );
}

export const number = digits(2);
export const whole = digits(0);
export const precise = digits(6);
export const tenths = digits(1, 1);
export const cents = digits(2, 2);
export const factor = digits(3, 3);

/** In the site's currency, with all of its digits. */
export const money = format<number>((amount) => {
  const currency = me.currency ?? "";
  moneyFormats[currency] ??= new Intl.NumberFormat(
    "en",
    currency ? { style: "currency", currency } : { minimumFractionDigits: 2 },
  );
  return moneyFormats[currency].format(amount);
});

const moneyFormats: Record<string, Intl.NumberFormat> = {};

export const percent = format<number>((value) => `${value > 0 && value < 1 ? "<1" : whole(Math.floor(value))}%`, "%");
export const share = format<number>((part) => `${tenths(100 * part)}%`);
export const hours = format<number>((seconds) => (seconds < 36_000 ? tenths : whole)(seconds / 3600), "seconds");

export const duration = format<number>((seconds) => {
  const minutes = Math.floor(seconds / 60);
  const fullHours = Math.floor(minutes / 60);
  const [large, small, rest] =
    fullHours >= 24
      ? [`${whole(Math.floor(fullHours / 24))}d`, fullHours % 24, "h"]
      : fullHours > 0
        ? [`${fullHours}h`, minutes % 60, "m"]
        : [minutes > 0 ? `${minutes}m` : `${Math.floor(seconds)}s`, 0, ""];
  return small ? `${large} ${small}${rest}` : large;
}, "seconds");

export const bytes = format<number>((count) => {
  const power = Math.min(5, Math.max(0, Math.floor(Math.log2(Math.abs(count)) / 10)));
  const scaled = count / 1024 ** power;
  return `${(Math.abs(scaled) >= 100 ? whole : short)(scaled)} ${["B", "KiB", "MiB", "GiB", "TiB", "PiB"][power]}`;
}, "bytes");

const short = digits(1);

export const mib = format<number>((count) => bytes(count * 2 ** 20), "MiB");

/** Such as "1 job" and "2 jobs". */
export function count(amount: number | null | undefined, one: string, many = `${one}s`): string {
  return `${whole(amount)} ${amount === 1 ? one : many}`;
}

/** Such as "4 × a100, 2 × v100". */
export function gpuTypes(types: Record<string, number | null> | null | undefined): string {
  return Object.entries(types ?? {})
    .map(([type, gpus]) => (type ? `${gpus} × ${type}` : `${gpus}`))
    .join(", ");
}

/** A name of the API, such as OUT_OF_MEMORY or credit-note, as words. */
export function words(name: string | null | undefined): string {
  return capital((name ?? UNKNOWN).toLowerCase().replace(/[-_]/g, " ")).replace(/\b[cg]pu/gi, (unit) =>
    unit.toUpperCase(),
  );
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
