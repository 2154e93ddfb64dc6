import type { McpUiDisplayMode, McpUiTheme } from "@modelcontextprotocol/ext-apps/app-bridge";
import { computed, signal } from "@preact/signals";

const KEPT_MESSAGES = 200;
const KEPT_CHARACTERS = 4000;
const SCHEME_KEY = "okfwiki-scheme";

export const displayMode = signal<McpUiDisplayMode>("fullscreen");
/** The height that the app asks for when it is inline. */
export const inlineHeight = signal(0);
export const isLive = signal(true);
export const failure = signal("");

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(prefersDark.matches);
prefersDark.addEventListener("change", () => {
  systemIsDark.value = prefersDark.matches;
});
const chosenScheme = signal(localStorage.getItem(SCHEME_KEY));

export const scheme = computed<McpUiTheme>(() =>
  (chosenScheme.value ? chosenScheme.value === "dark" : systemIsDark.value) ? "dark" : "light",
);

export function switchScheme(): void {
  chosenScheme.value = scheme.value === "dark" ? "light" : "dark";
  localStorage.setItem(SCHEME_KEY, chosenScheme.value);
}

export type Message = { serial: number; time: string; method: string; subject: string; params: string };

/** What the app has sent, newest first. */
export const messages = signal<Message[]>([]);

export function logMessage(method: string, params: Record<string, unknown> = {}): void {
  const message = {
    serial: (messages.value[0]?.serial ?? 0) + 1,
    time: new Date().toLocaleTimeString(),
    method,
    subject: typeof params.name === "string" ? params.name : "",
    params: JSON.stringify(params, null, 2).slice(0, KEPT_CHARACTERS),
  };
  messages.value = [message, ...messages.value.slice(0, KEPT_MESSAGES - 1)];
}
