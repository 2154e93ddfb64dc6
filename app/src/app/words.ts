// Turns names, counts and dates into what a person reads.
import { hostContext } from "./host.ts";
import type { Settings, Variable } from "./types.ts";

/** "rota_size" becomes "Rota size". */
export function labelOf(name: string): string {
  const spaced = name.replace(/[_-]+/g, " ").trim() || name;
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

export const typeLabel = (type: string) => labelOf(type || "untyped");

export const number = (value: number) => value.toLocaleString("en");

export const count = (value: number, noun: string) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/** Names the settings in the order of the sliders. */
export function describeSettings(settings: Settings, variables: Variable[]): string {
  const place = (name: string) => variables.findIndex((variable) => variable.name === name);
  return Object.entries(settings)
    .sort(([a], [b]) => place(a) - place(b))
    .map(([name, option]) => `${labelOf(name)}: ${option}`)
    .join(", ");
}

/** Files are written by hand too, so what is not a date is shown as it stands. */
export function dateOf(text: string): string {
  const date = new Date(/^\d{4}-\d\d-\d\d/.exec(text)?.[0] ?? Number.NaN);
  if (Number.isNaN(date.getTime())) return text;
  try {
    return date.toLocaleDateString(hostContext.value.locale, { dateStyle: "medium", timeZone: "UTC" });
  } catch {
    return text; // the host's locale is not one
  }
}
