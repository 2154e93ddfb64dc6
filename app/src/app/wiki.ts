import { computed, signal } from "@preact/signals";
import type { Home } from "./types.ts";

/** The wiki as a whole, once it has loaded. */
export const home = signal<Home | undefined>(undefined);

export const canWrite = computed(() => home.value?.read_only === false);

/** Hosts cache the app with the theme it had then, so the current one comes with the data. */
export function adoptHome(loaded: Home): void {
  const theme = document.getElementById("theme");
  if (theme && theme.textContent !== loaded.theme.css) theme.textContent = loaded.theme.css;
  home.value = loaded;
}
