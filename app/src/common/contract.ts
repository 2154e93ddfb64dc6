// What the app and the reference host agree on, beyond the MCP Apps protocol.

export type Settings = Record<string, string>;

/** The app only passes a spec on. */
export type Spec = Record<string, unknown>;

/** What a view answers: the spec or, without one, the instruction. */
export type Question = { instruction?: string; spec?: Spec; time_zone?: string };

/** What the reader is looking at. The app reports it as its view state. Without a node or a question, it is the home view.
 * `isStep` marks the report of the reader's going there. */
export type Place = { node?: string; question?: Question; anchor?: string; settings?: Settings; title?: string; isStep?: boolean };

/** The experimental capability of a host that has no assistant, keeps the history, and announces every change of the wiki. */
export const STANDALONE = "okfwiki/standalone";

/** The key of the host context that sends the app to a place, when the reader goes back or forward. */
export const GO_TO = "okfwiki/goTo";

/** The server gives a save three minutes, and the protocol's default is one. */
export const TOOL_TIMEOUT_MS = 200_000;
