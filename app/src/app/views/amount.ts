/** Stands where there is no data. */
export const GAP = "–";

/** Two decimals, or four digits of a small number. */
export const figure = (value: number) =>
  value.toLocaleString("en", Math.abs(value) < 10 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 2 });

export function withUnit(text: string, unit = ""): string {
  if (/^\p{Sc}$/u.test(unit)) return text.replace(/^-?/, (sign) => sign + unit);
  return unit === "" || unit === "%" ? text + unit : `${text} ${unit}`;
}

export const amount = (value: number | null, unit?: string) => (value === null ? "No data" : withUnit(figure(value), unit));
