// Lays any number of variables out as one small table.
import type { Settings, Variable, WikiNode } from "../types.ts";
import { findingsAt, isEmpty, type Status, winningRule, worstStatus } from "./settings.ts";

const MAX_ROWS = 9;
const MAX_COLUMNS = 6;
/** A variable with more options shows those around the chosen one. */
const MAX_OPTIONS = 12;

export type Layout = {
  across?: Variable;
  /** Nested, the outermost first. */
  down: Variable[];
  /** Those that do not fit. The map is the slice where they are as the sliders have them. */
  held: Variable[];
};

/** Earlier variables get the places first. */
export function layOut(variables: Variable[], settings: Settings): Layout {
  const layout: Layout = { down: [], held: [] };
  let rows = 1;
  for (const variable of variables) {
    const size = variable.options.length;
    if (!layout.across && size <= MAX_COLUMNS) layout.across = variable;
    else if (layout.down.length === 0 || (layout.down.length < 2 && rows * size <= MAX_ROWS)) {
      layout.down.unshift(around(variable, settings));
      rows *= size;
    } else layout.held.push(variable);
  }
  return layout;
}

function around({ name, options }: Variable, settings: Settings): Variable {
  const start = Math.max(0, Math.floor(options.indexOf(settings[name] ?? "") / MAX_OPTIONS) * MAX_OPTIONS);
  return { name, options: options.slice(start, start + MAX_OPTIONS) };
}

export function combinations(variables: Variable[]): Settings[] {
  return variables.reduce<Settings[]>(
    (partial, { name, options }) => partial.flatMap((some) => options.map((option) => ({ ...some, [name]: option }))),
    [{}],
  );
}

export type Coverage = { cover: "rule" | "baseline" | "none"; status: Status; findings: number };

export function coverageAt(node: WikiNode, settings: Settings): Coverage {
  const rule = winningRule(node, settings);
  return {
    cover: rule ? (isEmpty(rule.when) ? "baseline" : "rule") : "none",
    status: worstStatus(rule?.cards ?? []),
    findings: findingsAt(node, settings).length,
  };
}
