import { isLive } from "./state.ts";

/** Calls back when the wiki's files change, or may have while nobody was listening. */
export function watchWiki(onChange: () => void): void {
  let events: EventSource | undefined;
  let missedSome = document.hidden;

  // A browser allows six connections to an origin, so a hidden tab gives its own up.
  function followVisibility(): void {
    events?.close();
    if (document.hidden) {
      missedSome = true;
      return;
    }
    events = new EventSource("/events");
    events.onmessage = onChange;
    events.onopen = () => {
      isLive.value = true;
      if (missedSome) onChange();
      missedSome = false;
    };
    events.onerror = () => {
      isLive.value = false;
      missedSome = true;
    };
  }

  document.addEventListener("visibilitychange", followVisibility);
  followVisibility();
}
