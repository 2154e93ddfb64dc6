// The address bar: /node/<id>?<variable>=<option>#<anchor>, or /?ask=<instruction>&spec=<JSON>.
import type { Place, Question } from "../common/contract.ts";

const NODE = "/node/";

export function currentPlace(): Place {
  if (!location.pathname.startsWith(NODE)) return { question: currentQuestion() };
  return {
    node: decode(location.pathname.slice(NODE.length)),
    anchor: decode(location.hash.slice(1)) || undefined,
    settings: Object.fromEntries(new URLSearchParams(location.search)),
  };
}

function currentQuestion(): Question | undefined {
  const query = new URLSearchParams(location.search);
  const instruction = query.get("ask") || undefined;
  try {
    return { instruction, spec: JSON.parse(query.get("spec") ?? "") };
  } catch {
    return instruction ? { instruction } : undefined;
  }
}

const queryOf = ({ instruction, spec }: Question = {}) =>
  new URLSearchParams({ ...(instruction && { ask: instruction }), ...(spec && { spec: JSON.stringify(spec) }) }).toString();

/** Another node or question is a step in the history. Another setting or section only changes the address. */
export function record(place: Place): void {
  const { node, question } = currentPlace();
  if (place.node === node && queryOf(place.question) === queryOf(question)) history.replaceState(null, "", addressOf(place));
  else if (place.isStep) history.pushState(null, "", addressOf(place));
  else return; // the report was on its way when the reader went back
  if (place.title) document.title = place.title;
}

function addressOf({ node, question, anchor, settings }: Place): URL {
  const address = new URL(node ? NODE + pathOf(node) : "/", location.href);
  address.search = question ? queryOf(question) : new URLSearchParams(settings).toString();
  address.hash = encodeURIComponent(anchor ?? "");
  return address;
}

/** Browsers and servers tidy away a part that is empty, "." or "..", so an id with one has its slashes escaped too. */
function pathOf(id: string): string {
  const parts = id.split("/");
  return parts.map(encodeURIComponent).join(parts.some((part) => /^\.{0,2}$/.test(part)) ? "%2F" : "/");
}

/** A mistyped escape is taken as it stands, so that the app can say there is no such node. */
function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
