// Where the reader is, and how each node's sliders were left.
import { batch, signal } from "@preact/signals";
import type { Place, Question, Settings } from "../common/contract.ts";
import { app } from "./host.ts";

const REPORT_DELAY_MS = 200;

/** An arrival at a place. Each is a new object, so that following the same link twice scrolls twice. */
export type Visit = { node?: string; question?: Question; anchor?: string; isReturn?: boolean };

export const visit = signal<Visit>({});
/** The places before this one, for hosts that have no back button. */
export const trail = signal<Visit[]>([]);
export const settingsByNode = signal(new Map<string, Settings>());
/** The sidebar, where the app is too narrow to show it always. */
export const isDrawerOpen = signal(false);

let title = "";
let timer: ReturnType<typeof setTimeout> | undefined;

/** Goes where the host says. */
export function arrive({ node, question, anchor, settings }: Place, isReturn = false): void {
  cancelReport();
  batch(() => {
    if (node && settings) remember(node, settings);
    visit.value = { node, question, anchor, isReturn };
    isDrawerOpen.value = false;
  });
}

/** Goes where the reader says. */
export function go(place: Place): void {
  if (timer) report(); // so that the host knows how the last place was left
  if (place.node !== visit.value.node || place.question !== visit.value.question) trail.value = [...trail.value, visit.value];
  arrive(place);
  report(true);
}

export function goBack(): void {
  arrive(trail.value.at(-1) ?? {}, true);
  trail.value = trail.value.slice(0, -1);
  report(true);
}

export function setSettings(node: string, settings: Settings): void {
  remember(node, settings);
  reportSoon();
}

export function setTitle(text: string): void {
  title = text;
  reportSoon();
}

function remember(node: string, settings: Settings): void {
  settingsByNode.value = new Map(settingsByNode.value).set(node, settings);
}

function cancelReport(): void {
  clearTimeout(timer);
  timer = undefined;
}

function reportSoon(): void {
  cancelReport();
  timer = setTimeout(report, REPORT_DELAY_MS);
}

/** A host that keeps view state reopens the app here. If it cannot, the reader starts from the tool's arguments. */
function report(isStep = false): void {
  cancelReport();
  const capability = app.getHostCapabilities()?.viewState;
  if (!capability || capability.readOnly) return;
  const { node, question, anchor } = visit.value;
  const place: Place = { node, question, anchor, title, isStep, settings: settingsByNode.value.get(node ?? "") };
  app.setViewState(place).catch(() => {});
}
