// The app's side of the conversation with its host.
import { App, applyDocumentTheme, applyHostFonts, applyHostStyleVariables, type McpUiHostContext } from "@modelcontextprotocol/ext-apps";
import { signal } from "@preact/signals";
import { STANDALONE } from "../common/contract.ts";
import { notify } from "./notices.ts";

export const app = new App({ name: "okfwiki", version: "1" }, { availableDisplayModes: ["inline", "fullscreen"] });

export const hostContext = signal<McpUiHostContext>({});

/** Text that the host would not take, for the reader to copy. */
export const handOver = signal<{ title: string; text: string } | undefined>(undefined);

export const isStandalone = () => Boolean(app.getHostCapabilities()?.experimental?.[STANDALONE]);

/** Takes in a context or a change to it, which has only the fields that changed. */
export function adoptContext(change: McpUiHostContext): void {
  if (change.theme) applyDocumentTheme(change.theme);
  if (change.styles?.variables) applyHostStyleVariables(change.styles.variables);
  if (change.styles?.css?.fonts) applyHostFonts(change.styles.css.fonts);
  hostContext.value = { ...hostContext.value, ...change };
}

// Hosts that predate a capability's name may still have it, so the way to know is to ask.
const isAccepted = (request: Promise<{ isError?: boolean }>) =>
  request.then(
    ({ isError }) => !isError,
    () => false,
  );

export async function askAssistant(prompt: string): Promise<void> {
  if (await isAccepted(app.sendMessage({ role: "user", content: [{ type: "text", text: prompt }] }))) {
    notify(isStandalone() ? "Prompt copied. Paste it to an assistant that has this wiki." : "Sent to the assistant.");
  } else {
    handOver.value = { title: "Copy this prompt to your assistant", text: prompt };
  }
}

export async function openLink(url: string): Promise<void> {
  if (!(await isAccepted(app.openLink({ url })))) handOver.value = { title: "Copy this address to your browser", text: url };
}

export async function requestDisplayMode(mode: "inline" | "fullscreen"): Promise<void> {
  adoptContext({ displayMode: (await app.requestDisplayMode({ mode })).mode });
}

/** The context is a courtesy to the model: the app works the same in a host that refuses it. */
export function tellModel(text: string): void {
  app.updateModelContext({ content: [{ type: "text", text }] }).catch(() => {});
}
