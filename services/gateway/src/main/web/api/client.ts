import { store } from "../ui/store";
import type { Answer, Method, Parameters, Resource, Value } from "./types";

/** A refusal, with the API's explanation as its message. The status is 0 if there was no answer. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Whether a query found nothing, such as no nodes yet, rather than failed. */
export const isAbsence = (error: Error | undefined) => error instanceof ApiError && error.status === 404;

export const sessionHasEnded = store(false);

/** Fills the {placeholders} of a path, and appends the other values as its query. */
export function withValues(path: string, values: Record<string, Value>): string {
  const query = new URLSearchParams();
  let filled = path;
  for (const [name, value] of Object.entries(values)) {
    if (path.includes(`{${name}}`)) {
      filled = filled.replace(`{${name}}`, encodeURIComponent(String(value)));
    } else if (value != null && value !== "" && value !== false) {
      query.set(name, String(value));
    }
  }
  return query.size === 0 ? filled : `${filled}?${query}`;
}

export function addressOf(resource: string, parameters: Record<string, Value>): string {
  return withValues(`/api/v1/${resource}`, parameters);
}

/** Throws an {@link ApiError} unless the answer is a success. */
export async function request(method: Method, address: string, body?: Blob): Promise<Response> {
  const response = await fetch(address, {
    method: method.toUpperCase(),
    headers: { "X-Sluice-Csrf": "1" },
    body: body ?? null,
  }).catch(() => {
    throw new ApiError(0, "Sluice does not answer");
  });
  if (response.ok) {
    return response;
  }
  if (response.status === 401) {
    sessionHasEnded.set(true);
  }
  const problem: { detail?: string } = await response.json().catch(() => ({}));
  throw new ApiError(response.status, problem.detail ?? `Sluice answered HTTP ${response.status}`);
}

export async function read<T>(address: string): Promise<T> {
  return (await request("get", address)).json();
}

export function get<R extends Resource<"get">>(resource: R, parameters: Parameters<"get", R> = {}) {
  return read<Answer<"get", R>>(addressOf(resource, parameters));
}

/** A body that is no file is sent as JSON. */
export async function post<R extends Resource<"post">>(
  resource: R,
  parameters: Parameters<"post", R>,
  body?: object,
): Promise<Answer<"post", R>> {
  const sent = !body || body instanceof Blob ? body : new Blob([JSON.stringify(body)], { type: "application/json" });
  const text = await (await request("post", addressOf(resource, parameters), sent)).text();
  return JSON.parse(text || "null");
}

export async function remove<R extends Resource<"delete">>(resource: R, parameters: Parameters<"delete", R>) {
  await request("delete", addressOf(resource, parameters));
}
