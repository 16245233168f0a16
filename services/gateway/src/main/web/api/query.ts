import { useEffect, useState } from "preact/hooks";
import { addressOf, read } from "./client";
import { onChange } from "./live";
import type { Answer, Parameters, Report, Resource, Value } from "./types";

/** Some answers change with time alone, such as whether a poll is stale. */
const REFRESH_MS = 60_000;
/** No service announces that it has stopped. */
const HEALTH_MS = 5000;
const RETRY_MS = 5000;
const SHORTEST_PAUSE_MS = 1000;
/** An open page keeps the server busy with one query for at most a tenth of the time. */
const PAUSE_FOR_EACH_MS = 10;
const LARGEST_PAGE = 10_000;
const MOST_ROWS = 100_000;

export interface Query<T> {
  /** The last answer to these parameters, which stays while it is renewed, and if that fails. */
  data?: T | undefined;
  error?: Error | undefined;
  /** Whether there is no answer yet to the present parameters. */
  isLoading: boolean;
}

export interface LiveQuery<T> extends Query<T> {
  /** Asks for a longer page, unless it is the longest. */
  lengthen?: (() => void) | undefined;
  allPages: () => Promise<T>;
}

/** Asks now, and again whenever the answer may have changed. With null for the parameters it asks nothing. */
export function useQuery<R extends Resource<"get">>(
  resource: R,
  parameters: Parameters<"get", R> | null | false = {},
): LiveQuery<Answer<"get", R>> {
  type Data = Answer<"get", R>;
  const given: Record<string, Value> = parameters || {};
  const asked = parameters ? addressOf(resource, given) : undefined;
  const [longer, setLonger] = useState({ asked, limit: given.limit });
  const limit = longer.asked === asked ? longer.limit : given.limit;
  const address = asked && addressOf(resource, { ...given, limit });
  const [last, setLast] = useState<{
    asked?: string | undefined;
    address?: string;
    data?: Data | undefined;
    error?: Error;
  }>({});

  useEffect(() => {
    if (address) {
      return follow<Data>(
        resource.replace(/\/.*/, ""),
        address,
        (data) => setLast({ asked, address, data }),
        (error) =>
          setLast((before) => ({ asked, address, error, data: before.asked === asked ? before.data : undefined })),
      );
    }
  }, [resource, address]);

  return {
    ...(address && last.asked === asked ? last : {}),
    isLoading: address !== undefined && last.address !== address,
    lengthen:
      Number(limit) < LARGEST_PAGE
        ? () => setLonger({ asked, limit: Math.min(LARGEST_PAGE, 4 * Number(limit)) })
        : undefined,
    allPages: () => allPages(resource, given) as Promise<Data>,
  };
}

/** The query of a part of an answer. */
export function partOf<T, Part>(query: Query<T>, part: (data: T) => Part): Query<Part> {
  return { isLoading: query.isLoading, error: query.error, data: query.data && part(query.data) };
}

function follow<T>(kind: string, address: string, answered: (data: T) => void, failed: (error: Error) => void) {
  let timer: number | undefined;
  let isAsking = false;
  let isOutdated = false;
  let isOver = false;
  let earliest = 0;

  function askIn(ms: number) {
    clearTimeout(timer);
    timer = setTimeout(() => document.hidden || ask(), ms);
  }

  async function ask() {
    const began = performance.now();
    let pause = kind === "health" ? HEALTH_MS : REFRESH_MS;
    isAsking = true;
    isOutdated = false;
    try {
      const data = await read<T>(address);
      isOver || answered(data);
    } catch (error) {
      pause = RETRY_MS;
      isOver || failed(error as Error);
    }
    isAsking = false;
    earliest = began + Math.max(SHORTEST_PAUSE_MS, PAUSE_FOR_EACH_MS * (performance.now() - began));
    if (!isOver) {
      askIn(isOutdated ? Math.min(pause, earliest - performance.now()) : pause);
    }
  }

  const stop = onChange(kind, (isOwnChange) => {
    isOutdated = true;
    if (!isAsking) {
      askIn(isOwnChange ? 0 : Math.min(REFRESH_MS, earliest - performance.now()));
    }
  });
  ask();
  return () => {
    isOver = true;
    clearTimeout(timer);
    stop();
  };
}

async function allPages(resource: string, parameters: Record<string, Value>) {
  const page = (after?: string) =>
    read<Report<unknown>>(addressOf(resource, { ...parameters, limit: LARGEST_PAGE, after }));
  const whole = await page();
  while (whole.next) {
    if (whole.rows.length >= MOST_ROWS) {
      throw new Error("A page exports up to 100,000 rows. Narrow the filters, or use the sluice command.");
    }
    const more = await page(whole.next);
    whole.rows.push(...more.rows);
    whole.next = more.next;
  }
  return whole;
}
