// The server's tools, as typed functions.
import { signal } from "@preact/signals";
import { type Question, TOOL_TIMEOUT_MS } from "../common/contract.ts";
import { app, hostContext } from "./host.ts";
import type { Gaps, Home, Ingested, Listing, Paged, Pending, Revisions, SearchResults, Timeline, WikiNode } from "./types.ts";
import type { Answer } from "./views/types.ts";

type Arguments = Record<string, unknown>;

/** Goes up whenever the wiki may have changed, which makes all that is shown load again. */
export const generation = signal(0);

export function refresh(): void {
  generation.value++;
}

/** A refusal starts with the name of the argument at fault, which only a caller of tools has seen. */
const forPeople = (refusal: string) =>
  refusal.replace(/^(?:[a-z_]+|(?:outcomes|spec)\..*?): ([a-z](?=[a-z]* ))?/gm, (_, initial = "") => initial.toUpperCase());

async function call<Result>(name: string, args: Arguments): Promise<Result> {
  const { structuredContent, isError, content } = await app.callServerTool({ name, arguments: args }, { timeout: TOOL_TIMEOUT_MS });
  // A failed ingest or push is an error that still has a result, which says why.
  if (structuredContent) return structuredContent as Result;
  if (isError) throw new Error(content.map((block) => (block.type === "text" ? forPeople(block.text) : "")).join("\n"));
  throw new Error(`This host left the data out of the answer from ${name}. Run okfwiki serve to open the wiki in a browser.`);
}

export async function write<Result>(
  name: "record_finding" | "record_rule" | "link_nodes" | "retract" | "ingest_document" | "save_changes" | "build_view",
  args: Arguments,
): Promise<Result> {
  try {
    return await call<Result>(name, args);
  } finally {
    refresh();
  }
}

export const getHome = () => call<Home>("browse_wiki", { part: "home" });
export const getListing = (part: "folder" | "type", name: string, cursor?: string) => call<Listing>("browse_wiki", { part, name, cursor });
export const getGaps = (name: string, cursor?: string) => call<Gaps>("browse_wiki", { part: "gaps", name, cursor });
export const getTimeline = (cursor?: string) => call<Timeline>("browse_wiki", { part: "timeline", cursor });
export const search = (query: string, cursor?: string) => call<SearchResults>("search_wiki", { query, cursor });
export const getPending = (cursor?: string) => call<Pending>("list_pending_changes", { cursor });
export const getHistory = (id: string, cursor?: string) => call<Revisions>("node_history", { id, cursor });
export const ingest = (args: Arguments) => write<Ingested>("ingest_document", args);

/** Some systems cannot name their zone, and then the server's is used. */
export const timeZone = () => (hostContext.value.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone)?.replace("Etc/Unknown", "");

export const getView = (asked: Question & { id?: string; name?: string }) =>
  call<Answer>("get_view", { ...asked, time_zone: asked.time_zone ?? timeZone() });

/** Follows the cursors to the end, or for so many pages. */
export async function pagesOf<Page extends Paged>(get: (cursor?: string) => Promise<Page>, limit = Infinity): Promise<[Page, ...Page[]]> {
  const pages: [Page, ...Page[]] = [await get()];
  for (let cursor = pages[0].next_cursor; cursor && pages.length < limit; cursor = pages.at(-1)?.next_cursor) pages.push(await get(cursor));
  return pages;
}

export async function getNode(id: string): Promise<WikiNode> {
  const pages = await pagesOf((cursor) => call<WikiNode>("get_node", { id, cursor }));
  return {
    ...pages[0],
    html: pages.map((page) => page.html).join(""),
    widget: pages.map((page) => page.widget).join(""),
    outline: pages.flatMap((page) => page.outline),
    rules: pages.flatMap((page) => page.rules),
    findings: pages.flatMap((page) => page.findings),
    relations: pages.flatMap((page) => page.relations),
  };
}

/** Returns a data: URI. */
export async function getImage(path: string): Promise<string> {
  const pages = await pagesOf((cursor) => call<Paged & { data: string }>("get_image", { path, cursor }));
  return pages.map((page) => page.data).join("");
}
