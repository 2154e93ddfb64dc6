import { capitalized } from "../words.ts";
import { figure, GAP } from "./amount.ts";
import type { Column, View } from "./types.ts";

type Grid = { columns: Omit<Column, "key">[]; rows: (string | number | null | undefined)[][] };

function gridOf({ columns, rows, nodes, edges, series, x_axis }: View): Grid {
  if (columns && rows) return { columns, rows: rows.map((row) => columns.map(({ key }) => row[key])) };
  if (edges) {
    const labels = new Map(nodes?.map(({ id, label }) => [id, label]));
    return {
      columns: ["from", "to"].map((label) => ({ label, kind: "text" })),
      rows: edges.map(({ from, to }) => [labels.get(from), labels.get(to)]),
    };
  }
  return {
    columns: [
      { label: x_axis.label ?? "", kind: "text" },
      ...series.map(({ name, unit }) => ({ label: name, unit, kind: "number" as const })),
    ],
    rows: series[0]?.points.map(({ label }, at) => [label, ...series.map(({ points }) => points[at]?.y)]) ?? [],
  };
}

export function Table({ view }: { view: View }) {
  const { columns, rows } = gridOf(view);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="view-table" aria-label={`${view.title}, as a table`} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map(({ label, unit, kind }, at) => (
              <th key={at} scope="col" data-kind={kind}>
                {capitalized(unit ? `${label} (${unit})` : label || "measure")}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {row.map((cell, at) => (
                <td key={at} data-kind={columns[at]?.kind}>
                  {typeof cell === "number" ? figure(cell) : (cell ?? GAP)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
