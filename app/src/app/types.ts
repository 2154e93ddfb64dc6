// What the server's tools return. Only `html` and `widget` are markup; every other string is text.
import type { Settings } from "../common/contract.ts";

export type { Settings };

export type Paged = { next_cursor?: string };
export type Ref = { id: string; title: string };
export type Summary = Ref & { type: string; variables?: number; rules?: number; findings?: number; widget?: true };
export type Diagnostic = { severity: "error" | "warning" | "note"; message: string; remedy?: string; path?: string; line?: number };

export type Home = {
  name: string;
  read_only: boolean;
  /** Whether the git tools, and those of views, are offered. */
  git?: boolean;
  views?: boolean;
  node_count: number;
  theme: { variables: Record<string, string>; css: string; problems?: Diagnostic[] };
  types: { name: string; count: number }[];
  recent: Summary[];
  problems?: Diagnostic[];
};

export type Folder = { name: string; path: string; count: number };
export type Listing = Paged & { folders: Folder[]; nodes: Summary[] };

export type Gap = Ref & {
  kind: string;
  score: number;
  dependents?: string[];
  suggestions?: string[];
  what: string;
  why: string;
  effect: string;
  prompt: string;
};
export type Gaps = Paged & { gaps: Gap[]; gap_count: number; gap_counts: Record<string, number> };

export type LogEvent = Ref & { date: string; action: string; count?: number };
export type Timeline = Paged & { timeline: LogEvent[] };

export type SearchResults = Paged & { results: (Ref & { snippet: string })[]; total: number };

export type Variable = { name: string; options: string[] };
export type Outcome = { value: string; status: string };
export type Card = Outcome & { name: string };
export type Rule = { when: Settings; outcomes: Record<string, Outcome>; note?: string; cards: Card[]; can_fire: boolean; problem?: string };
export type Finding = { date?: string; by?: string; view?: string; text: string; settings?: Settings };
export type Relation = { type: string; id: string; node?: Ref };
export type Neighbour = Ref & { direction: "out" | "in" | "both"; relation?: string; missing?: true };
export type Heading = { level: number; text: string; id: string };

export type WikiNode = Ref &
  Paged & {
    type: string;
    subtype?: string;
    path: string;
    folder: string;
    created?: string;
    description?: string;
    tags?: string[];
    problem?: Diagnostic;
    variables: Variable[];
    metrics: Card[];
    backlinks: Ref[];
    backlink_count: number;
    link_count: number;
    neighbours: Neighbour[];
    distill_prompt?: string;
    pinned_views?: string[];
    html: string;
    widget: string;
    outline: Heading[];
    /** In winning order. */
    rules: Rule[];
    findings: Finding[];
    relations: Relation[];
  };

export type Pending = Paged & {
  changes: { status: string; path: string }[];
  pending_count: number;
  held_back?: string[];
  unpushed_commits: number;
};

/** With an error, the commits stayed local. */
export type Saved = { committed: boolean; pushed: boolean; error?: string; conflicts?: string[] };

/** A commit or, without one, all that is unsaved. */
export type Revision = { commit_sha?: string; author?: string; time: string; message: string; changes: string[]; diff?: string };
export type Revisions = Paged & { history: Revision[] };

export type Ingested = Ref & {
  status: string;
  diagnostics: Diagnostic[];
  diff?: string;
  free_id?: string;
  parts?: { counts: Record<string, number>; documents: { diagnostics: Diagnostic[] }[] };
};
