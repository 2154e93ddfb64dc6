// Looks settings up in what the server has worked out: the order in which rules win, and each rule's cards.
import type { Card, Rule, Settings, WikiNode } from "../types.ts";

export type Status = "success" | "warning" | "danger" | "neutral";

export const STATUS_LABELS: Record<Status, string> = { success: "Good", warning: "Caution", danger: "At risk", neutral: "Not rated" };

const WORST_FIRST = ["danger", "warning", "success"] as const;

export const worstStatus = (cards: Card[]): Status =>
  WORST_FIRST.find((status) => cards.some((card) => card.status === status)) ?? "neutral";

export const isEmpty = (settings: Settings = {}) => Object.keys(settings).length === 0;

export const matches = (wanted: Settings, settings: Settings) =>
  Object.entries(wanted).every(([name, option]) => settings[name] === option);

export const winningRule = (node: WikiNode, settings: Settings): Rule | undefined =>
  node.rules.find((rule) => rule.can_fire && matches(rule.when, settings));

export const findingsAt = (node: WikiNode, settings: Settings) =>
  node.findings.filter((finding) => !isEmpty(finding.settings) && matches(finding.settings ?? {}, settings));

/** An option for every variable: the chosen one if the node still has it, else the first. */
export function completeSettings(node: WikiNode, chosen: Settings = {}): Settings {
  return Object.fromEntries(
    node.variables.map(({ name, options }) => [name, options.find((option) => option === chosen[name]) ?? options[0] ?? ""]),
  );
}

/** What every part of a node's page works from. */
export type Exploration = {
  node: WikiNode;
  settings: Settings;
  /** Moves the named sliders, and leaves the others. */
  change: (some: Settings) => void;
};
