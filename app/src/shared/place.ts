// What the app and the reference host agree on, beyond the MCP Apps protocol.

export type Settings = Record<string, string>;

/** What the reader is looking at. The app reports it as its view state. Without a node, it is the home view. */
export type Place = { node?: string; anchor?: string; settings?: Settings; title?: string };

/** The experimental capability of a host that has no assistant, keeps the history, and announces every change of the wiki. */
export const STANDALONE = "okfwiki/standalone";

/** The key of the host context that sends the app to a place, when the reader goes back or forward. */
export const GO_TO = "okfwiki/goTo";

/** The server gives a save three minutes, and the protocol's default is one. */
export const TOOL_TIMEOUT_MS = 200_000;
