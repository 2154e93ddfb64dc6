import { createParser } from "eventsource-parser";
import { fetchAsUser, needsSignIn } from "./access.ts";
import { isLive } from "./state.ts";

const RECONNECT_MS = 1000;

/** Calls back when the wiki's files change, or may have while nobody was listening. */
export function watchWiki(onChange: () => void): void {
  let listening: AbortController | undefined;
  let missedSome = false;

  // EventSource cannot send a token.
  async function listen(signal: AbortSignal): Promise<void> {
    const { ok, body } = await fetchAsUser("/events", { signal });
    if (!ok || !body) return body?.cancel();
    isLive.value = true;
    if (missedSome) onChange();
    const parser = createParser({ onEvent: onChange });
    await body.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write: parser.feed }));
  }

  async function keepListening(signal: AbortSignal): Promise<void> {
    while (!signal.aborted && !needsSignIn.value) {
      await listen(signal).catch(() => {}); // the footer shows that the connection is lost
      if (signal.aborted) return;
      isLive.value = false;
      missedSome = true;
      await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
    }
  }

  // A browser allows six connections to an origin, so a hidden tab gives its own up.
  function followVisibility(): void {
    listening?.abort();
    listening = new AbortController();
    if (document.hidden) missedSome = true;
    else keepListening(listening.signal);
  }

  document.addEventListener("visibilitychange", followVisibility);
  followVisibility();
}
