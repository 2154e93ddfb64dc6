import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/Controls.tsx";
import { capitalized } from "../words.ts";
import { amount } from "./amount.ts";
import { Flow } from "./Flow.tsx";
import { Plots } from "./Plot.tsx";
import { Table } from "./Table.tsx";
import type { View } from "./types.ts";

/** The children go in its foot. */
export function ViewCard({ view, name, children }: { view: View; name?: string; children?: ComponentChildren }) {
  const [isTable, setTable] = useState(false);
  const isDrawn = view.chart_type !== "table" && view.chart_type !== "stat";
  return (
    <article class="view">
      <header>
        <h2>{name ?? view.title}</h2>
        {isDrawn && (
          <Button kind="quiet" onClick={() => setTable(!isTable)}>
            {isTable ? "Show chart" : "Show table"}
          </Button>
        )}
      </header>
      {isDrawn && isTable ? <Table view={view} /> : <Drawing view={view} />}
      <div class="view-reading">
        <p>Read as: {view.reading}</p>
        {view.notes?.map((note) => (
          <p key={note} class="view-note">
            {note}
          </p>
        ))}
      </div>
      {children && <footer>{children}</footer>}
    </article>
  );
}

function Drawing({ view }: { view: View }) {
  switch (view.chart_type) {
    case "table":
      return <Table view={view} />;
    case "flow":
      return view.edges?.length ? <Flow view={view} /> : null;
    case "stat":
      return (
        <dl class="stats">
          {view.series.map(({ name, unit, points }, index) => (
            <div key={index}>
              <dt>{capitalized(name)}</dt>
              <dd>{amount(points[0]?.y ?? null, unit)}</dd>
            </div>
          ))}
        </dl>
      );
    default:
      return <Plots view={view} />;
  }
}
