// Turns names, counts, dates and errors into what a person reads.
import { hostContext } from "./host.ts";
import type { Settings, Variable } from "./types.ts";

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** "rota_size" becomes "Rota size". */
export const labelOf = (name: string) => capitalized(name.replace(/[_-]+/g, " ").trim() || name);

export const typeLabel = (type: string) => labelOf(type || "untyped");

export const number = (value: number) => value.toLocaleString("en");

export const count = (value: number, noun: string) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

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
  return formatted(date, { dateStyle: "medium", timeZone: "UTC" }) ?? text;
}

/** An instant, in the reader's time zone. */
export const momentOf = (text: string) => formatted(new Date(text), { dateStyle: "medium", timeStyle: "short" }) ?? text;

function formatted(date: Date, options: Intl.DateTimeFormatOptions): string | undefined {
  try {
    return new Intl.DateTimeFormat(hostContext.value.locale, options).format(date);
  } catch {
    return undefined; // the date or the host's locale is not one
  }
}
