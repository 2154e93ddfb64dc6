import { useState } from "preact/hooks";
import type { Settings, Variable } from "../types.ts";
import { Icon } from "../ui/Icon.tsx";
import { count, describeSettings, labelOf } from "../words.ts";
import { combinations, coverageAt, type Layout, layOut } from "./coverage.ts";
import { type Exploration, matches, STATUS_LABELS } from "./settings.ts";

const COVER_LABELS = { rule: "has a rule", baseline: "baseline only", none: "no rule" };

/** Which combinations have a rule or a finding. Choosing one sets the sliders. */
export function CoverageMap(exploration: Exploration) {
  const { node, settings } = exploration;
  const [favoured, setFavoured] = useState<string[]>([]);
  const ordered = node.variables.toSorted((a, b) => favoured.indexOf(b.name) - favoured.indexOf(a.name));
  const { across, down, held } = layOut(ordered, settings);
  const [rows, columns] = [combinations(down), combinations(across ? [across] : [])];
  const cells = rows.flatMap((row) => columns.map((column) => coverageAt(node, { ...settings, ...row, ...column })));
  const explored = cells.filter(({ cover, findings }) => cover === "rule" || findings > 0).length;
  const isSlice = cells.length < node.variables.reduce((all, { options }) => all * options.length, 1);

  return (
    <div class="coverage">
      <h2>
        Coverage map
        <span>
          {explored} of {cells.length} explored{isSlice && " in this slice"}
        </span>
      </h2>
      <table aria-label="Coverage map" onKeyDown={(event) => step(event, columns.length)}>
        <Head across={across} down={down} />
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              <RowHeaders down={down} row={row} index={index} />
              {columns.map((column, place) => (
                <Cell key={place} {...exploration} own={{ ...column, ...row }} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {held.length > 0 && (
        <p class="held">
          Held at
          {held.map(({ name }) => (
            <button
              key={name}
              type="button"
              class="chip"
              title="Put on the map"
              onClick={() => setFavoured([...favoured.filter((other) => other !== name), name])}
            >
              {labelOf(name)}: {settings[name]}
            </button>
          ))}
        </p>
      )}
      <Legend />
    </div>
  );
}

function Head({ across, down }: Omit<Layout, "held">) {
  return (
    <thead>
      {across && (
        <tr>
          {down.length > 0 && <td colSpan={down.length} />}
          <th class="axis" colSpan={across.options.length}>
            <span>{labelOf(across.name)}</span>
          </th>
        </tr>
      )}
      <tr>
        {down.map(({ name }) => (
          <th key={name} class="axis" scope="col">
            <span>{labelOf(name)}</span>
          </th>
        ))}
        {across ? across.options.map((option) => <Header key={option} scope="col" name={across.name} option={option} />) : <td />}
      </tr>
    </thead>
  );
}

function Header({ name, option, ...cell }: { name: string; option: string; scope: "row" | "col"; rowSpan?: number }) {
  return (
    <th {...cell} title={`${labelOf(name)}: ${option}`}>
      <span>{option}</span>
    </th>
  );
}

function RowHeaders({ down, row, index }: { down: Variable[]; row: Settings; index: number }) {
  return down.map(({ name }, depth) => {
    const span = combinations(down.slice(depth + 1)).length;
    return index % span === 0 && <Header key={name} scope="row" rowSpan={span} name={name} option={row[name] ?? ""} />;
  });
}

function Cell({ node, settings, change, own }: Exploration & { own: Settings }) {
  const { cover, status, findings } = coverageAt(node, { ...settings, ...own });
  const isCurrent = matches(own, settings);
  const state = [COVER_LABELS[cover], cover !== "none" && STATUS_LABELS[status].toLowerCase(), findings > 0 && count(findings, "finding")];
  const label = `${describeSettings(own, node.variables)}: ${state.filter(Boolean).join(", ")}`;
  return (
    <td>
      <button
        type="button"
        class="cell"
        data-cover={cover}
        data-status={status}
        aria-label={label}
        title={label}
        aria-pressed={isCurrent}
        tabIndex={isCurrent ? 0 : -1}
        onClick={() => change(own)}
      >
        {cover !== "none" && <Icon name={status} />}
        {findings > 0 && <span class="dot" />}
      </button>
    </td>
  );
}

function Legend() {
  return (
    <ul class="legend" aria-hidden="true">
      {Object.entries({ rule: "Rule", baseline: "Baseline", none: "Unexplored" }).map(([cover, label]) => (
        <li key={cover}>
          <span class="cell swatch" data-cover={cover} data-status="neutral" /> {label}
        </li>
      ))}
      <li>
        <span class="dot" /> Finding
      </li>
    </ul>
  );
}

/** The map is one stop for Tab, and the arrows move within it. */
function step(event: KeyboardEvent, width: number): void {
  const distance = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  if (!distance) return;
  event.preventDefault();
  const cells = [...(event.currentTarget as HTMLElement).querySelectorAll("button")];
  const next = cells[cells.indexOf(event.target as HTMLButtonElement) + distance];
  next?.focus();
  next?.click();
}
