import dagre from "@dagrejs/dagre";
import { useId, useMemo } from "preact/hooks";
import type { View } from "./types.ts";

const BOX = { height: 30, letter: 7, padding: 24, maxLetters: 32 };

function layOut({ nodes = [], edges = [] }: View) {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: "LR", nodesep: 12, ranksep: 44, marginx: 2, marginy: 2 });
  // Dagre keeps nodes in plain objects, so it is given places and not the data's own ids.
  const places = new Map(nodes.map(({ id }, place) => [id, String(place)]));
  for (const [place, { label }] of nodes.entries()) {
    graph.setNode(String(place), { label, width: Math.min(label.length, BOX.maxLetters) * BOX.letter + BOX.padding, height: BOX.height });
  }
  for (const { from, to } of edges) graph.setEdge(places.get(from) ?? "", places.get(to) ?? "", {});
  dagre.layout(graph);
  return graph;
}

export function Flow({ view }: { view: View }) {
  const graph = useMemo(() => layOut(view), [view]);
  const arrow = useId();
  const { width, height } = graph.graph();
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="flow" aria-label={view.title} tabIndex={0}>
      <svg width={width} height={height} role="img" aria-label={`${view.title}. The table has the same connections.`}>
        <marker id={arrow} viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0 0 8 4 0 8z" />
        </marker>
        {graph.edges().map((edge, index) => (
          <polyline key={index} marker-end={`url(#${arrow})`} points={pathOf(graph.edge(edge).points)} />
        ))}
        {graph.nodes().map((place) => {
          const { x = 0, y = 0, width, height, label = "" } = graph.node(place);
          return (
            <g key={place}>
              <title>{label}</title>
              <rect x={x - width / 2} y={y - height / 2} width={width} height={height} rx="6" />
              <text x={x} y={y}>
                {label.length > BOX.maxLetters ? `${label.slice(0, BOX.maxLetters - 1)}…` : label}
              </text>
            </g>
          );
        })}
      </svg>
    </section>
  );
}

const pathOf = (points: { x: number; y: number }[] = []) => points.map(({ x, y }) => `${x},${y}`).join(" ");
