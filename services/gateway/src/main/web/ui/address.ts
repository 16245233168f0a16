import { withValues } from "../api/client";
import type { Value } from "../api/types";
import { store } from "./store";

export const address = store(new URL(location.href));

const follow = () => address.set(new URL(location.href));

export function go(href: string) {
  const isOtherPage = new URL(href, location.href).pathname !== location.pathname;
  history.pushState(null, "", href);
  follow();
  if (isOtherPage) {
    scrollTo(0, 0);
    document.querySelector("main")?.focus({ preventScroll: true });
  }
}

/** The page's filters, which are the query of its address. */
export function useFilters(): Record<string, string | undefined> {
  return Object.fromEntries(address.use().searchParams);
}

/** This page's address with other filters. */
export function filtered(changes: Record<string, Value>): string {
  return withValues(location.pathname, { ...Object.fromEntries(new URLSearchParams(location.search)), ...changes });
}

/** Makes plain links to other pages work without loading the document anew. */
export function followLinks() {
  addEventListener("popstate", follow);
  addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a");
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (isPlain && link?.getAttribute("href")?.startsWith("/") && !link.target) {
      event.preventDefault();
      go(link.href);
    }
  });
}
