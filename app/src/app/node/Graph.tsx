import type { Neighbour, WikiNode } from "../types.ts";
import { NodeLink } from "../ui/Controls.tsx";
import { labelOf } from "../words.ts";

/** With more rows than this, each is one line. */
const MAX_ROOMY_ROWS = 6;
const DIRECTIONS = { in: "Links here", out: "Linked to", both: "Both ways" };

/** What leads here is on the left, and where this leads is on the right. Mutual links even the sides out. */
export function Graph({ node }: { node: WikiNode }) {
  // A relation is drawn from the page that states it, whichever way plain links run.
  const isOwn = ({ id, missing }: Neighbour) => missing || node.relations.some((relation) => relation.node?.id === id);
  const neighbours = node.neighbours.map(
    (other): Neighbour => (other.relation ? { ...other, direction: isOwn(other) ? "out" : "in" } : other),
  );
  const { in: left = [], out: right = [], both = [] } = Object.groupBy(neighbours, (neighbour) => neighbour.direction);
  for (const neighbour of both) (left.length < right.length ? left : right).push(neighbour);
  const rows = Math.max(left.length, right.length);
  return (
    <figure class="graph" aria-label="Neighbouring pages" data-dense={rows > MAX_ROOMY_ROWS}>
      <Side neighbours={left} />
      <Edges neighbours={left} rows={rows} from={1} />
      <strong class="hub">
        <span>{node.title}</span>
      </strong>
      <Edges neighbours={right} rows={rows} from={0} />
      <Side neighbours={right} />
    </figure>
  );
}

function Side({ neighbours }: { neighbours: Neighbour[] }) {
  return (
    <ul>
      {neighbours.map(({ id, title, relation, direction, missing }) => {
        const role = relation && `${labelOf(relation)}${direction === "in" ? " this" : ""}`;
        const content = (
          <>
            <span data-plain={!relation && !missing}>{missing ? "Not written yet" : role || DIRECTIONS[direction]}</span>
            <b>{title || id}</b>
          </>
        );
        return (
          <li key={id} title={title}>
            {missing ? (
              <span class="neighbour missing">{content}</span>
            ) : (
              <NodeLink id={id} class="neighbour">
                {content}
              </NodeLink>
            )}
          </li>
        );
      })}
    </ul>
  );
}

/** Drawn in rows and stretched to fit, so nothing has to be measured. `from` is the hub's side: 0 for left, 1 for right. */
function Edges({ neighbours, rows, from }: { neighbours: Neighbour[]; rows: number; from: 0 | 1 }) {
  return (
    <div class="edges">
      <svg viewBox={`0 ${-rows / 2} 1 ${rows}`} preserveAspectRatio="none" aria-hidden="true">
        {neighbours.map(({ id, relation, missing }, index) => {
          const y = index - (neighbours.length - 1) / 2;
          return <path key={id} d={`M${from} 0C.5 0 .5 ${y} ${1 - from} ${y}`} data-typed={Boolean(relation)} data-missing={missing} />;
        })}
      </svg>
    </div>
  );
}
