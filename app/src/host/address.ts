// The address bar: /node/<id>?<variable>=<option>#<anchor>.
import type { Place } from "../shared/place.ts";

const NODE = "/node/";

export function currentPlace(): Place {
  if (!location.pathname.startsWith(NODE)) return {};
  return {
    node: decode(location.pathname.slice(NODE.length)),
    anchor: decode(location.hash.slice(1)) || undefined,
    settings: Object.fromEntries(new URLSearchParams(location.search)),
  };
}

/** Another node is a step in the history. Another setting or section only changes the address. */
export function record(place: Place): void {
  if (place.node === currentPlace().node) history.replaceState(null, "", addressOf(place));
  else history.pushState(null, "", addressOf(place));
  if (place.title) document.title = place.title;
}

function addressOf({ node, anchor, settings }: Place): URL {
  const address = new URL(node ? NODE + pathOf(node) : "/", location.href);
  address.search = new URLSearchParams(settings).toString();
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
