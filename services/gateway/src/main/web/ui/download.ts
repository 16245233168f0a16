import { addressOf, request } from "../api/client";
import type { Parameters, Resource, Value } from "../api/types";

export function save(name: string, content: Blob | string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** Saves a document of the API. A refusal is thrown, where a plain link would show it as a page. */
export async function download<R extends Resource<"get">>(name: string, resource: R, parameters: Parameters<"get", R>) {
  save(name, await (await request("get", addressOf(resource, parameters))).blob());
}

/** Text that a spreadsheet would run as a formula gets a ' before it. The mark at the start has Excel read UTF-8. */
export function csv(lines: Value[][]): string {
  const field = (value: Value) =>
    typeof value === "string"
      ? `"${value.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`
      : (value ?? "");
  return `\uFEFF${lines.map((line) => `${line.map(field).join(",")}\r\n`).join("")}`;
}
