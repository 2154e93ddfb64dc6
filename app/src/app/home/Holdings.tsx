import type { Home, Summary } from "../types.ts";
import { NodeLink } from "../ui/Controls.tsx";
import { count, number, typeLabel } from "../words.ts";

const SHOWN_TYPES = 5;
const SHOWN_NODES = 6;

/** The share of each type, as one bar. */
export function Types({ home }: { home: Home }) {
  const shares = home.types.slice(0, SHOWN_TYPES).map(({ name, count }) => ({ label: typeLabel(name), count }));
  const rest = shares.reduce((left, share) => left - share.count, home.node_count);
  if (rest > 0) shares.push({ label: "Other types", count: rest });
  const shade = (index: number) => `color-mix(in oklab, var(--color-accent) ${100 * 0.62 ** index}%, var(--color-background-tertiary))`;
  return (
    <section class="shares" aria-label="Pages by type">
      <div class="bar">
        {shares.map((share, index) => (
          <span key={index} style={{ flexGrow: share.count, background: shade(index) }} />
        ))}
      </div>
      <ul class="legend">
        {shares.map((share, index) => (
          <li key={index}>
            <span class="swatch" style={{ background: shade(index) }} />
            {share.label} <b>{number(share.count)}</b>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Recent({ nodes }: { nodes: Summary[] }) {
  return (
    <section aria-labelledby="recent">
      <h2 id="recent" class="section-title">
        Recently changed
      </h2>
      <ul class="node-cards">
        {nodes.slice(0, SHOWN_NODES).map((node) => (
          <li key={node.id}>
            <NodeLink id={node.id} class="node-card">
              <span>{typeLabel(node.type)}</span>
              <strong>{node.title}</strong>
              <span>{contentsOf(node)}</span>
            </NodeLink>
          </li>
        ))}
      </ul>
    </section>
  );
}

function contentsOf({ variables, rules, findings, widget }: Summary): string {
  return [
    variables && count(variables, "slider"),
    rules && count(rules, "rule"),
    findings && count(findings, "finding"),
    widget && "widget",
  ]
    .filter(Boolean)
    .join(" · ");
}
