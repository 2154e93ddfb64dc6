import { signal } from "@preact/signals";

const SHOWN_MS = 5000;

export type Notice = { text: string; action?: { label: string; run: () => void } };

/** The one passing message at the foot of the app. */
export const notice = signal<Notice | undefined>(undefined);

let timer: ReturnType<typeof setTimeout> | undefined;

export function notify(text: string, action?: Notice["action"]): void {
  notice.value = { text, action };
  clearTimeout(timer);
  timer = setTimeout(() => (notice.value = undefined), SHOWN_MS);
}
