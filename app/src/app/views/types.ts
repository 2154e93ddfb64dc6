// What get_view returns. Every string is text.
import type { Spec } from "../../common/contract.ts";

export type Point = { x: string; label: string; y: number | null };
export type Series = { name: string; unit: string; points: Point[] };
export type Column = { key: string; label: string; kind: "text" | "number" | "time"; unit?: string };
export type Row = Record<string, string | number | null>;

export type View = {
  status: "ok";
  chart_type: "line" | "bar" | "stat" | "table" | "flow";
  title: string;
  reading: string;
  spec: Spec;
  notes?: string[];
  x_axis: { type: "time" | "category" | "none"; label?: string };
  series: Series[];
  columns?: Column[];
  rows?: Row[];
  nodes?: { id: string; label: string }[];
  edges?: { from: string; to: string }[];
};

export type Clarification = {
  status: "needs_clarification";
  question: string;
  options: { label: string; spec?: Spec }[];
  tables: { name: string; times?: string[]; measures?: string[]; categories?: string[]; conditions?: string[] }[];
};

export type Answer = View | Clarification;
