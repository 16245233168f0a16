import { store } from "./store";

const system = matchMedia("(prefers-color-scheme: dark)");

export const isDark = store(false);

function apply() {
  const theme = localStorage.getItem("theme") ?? (system.matches ? "dark" : "light");
  document.documentElement.dataset.theme = theme;
  isDark.set(theme === "dark");
}

/** The system's theme holds until one is chosen. */
export function followTheme() {
  system.addEventListener("change", apply);
  apply();
}

export function chooseTheme(theme: "light" | "dark") {
  localStorage.setItem("theme", theme);
  apply();
}

/** A colour of the style sheet, for a canvas. */
export function colour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}
