// The token of a shared server. Only this page has it: the app's frame has no origin, so it cannot reach the storage.
import { signal } from "@preact/signals";

const TOKEN_KEY = "okfwiki-token";
const RETRIES = 3;
const MAX_WAIT_SECONDS = 10;

const token = sessionStorage.getItem(TOKEN_KEY) ?? localStorage.getItem(TOKEN_KEY);

export const hasToken = token !== null;
/** Whether the server has asked for a token, or for another one. */
export const needsSignIn = signal(false);

const bearer = (secret: string) => `Bearer ${secret}`;
const secondsToWait = (response: Response) => Number(response.headers.get("Retry-After")) || 1;

/** Fetches with the token. A request over the rate limit was not run, so even a write can be sent again. */
export async function fetchAsUser(url: string | URL, init: RequestInit = {}, retries = RETRIES): Promise<Response> {
  const headers = new Headers(init.headers);
  if (token) headers.set("Authorization", bearer(token));
  const response = await fetch(url, { ...init, headers });
  if (response.status === 401) {
    forget();
    needsSignIn.value = true;
  }
  if (response.status !== 429 || retries === 0 || secondsToWait(response) > MAX_WAIT_SECONDS) return response;
  await response.body?.cancel();
  await new Promise((resolve) => setTimeout(resolve, secondsToWait(response) * 1000));
  return fetchAsUser(url, init, retries - 1);
}

/** Keeps a token that the server accepts, and starts afresh, so that nothing of the last user stays. */
export async function signIn(secret: string, isRemembered: boolean): Promise<void> {
  const wrong = new Error("That token is wrong, or has been revoked.");
  if (!/^[!-~]+$/.test(secret)) throw wrong; // no header could carry it
  const response = await fetch("/events", { headers: { Authorization: bearer(secret) } }).catch(() => {
    throw new Error("The server did not answer. Check that it is running.");
  });
  await response.body?.cancel();
  if (response.status === 401) throw wrong;
  if (response.status === 429) throw new Error(`Too many attempts. Try again in ${secondsToWait(response)} s.`);
  if (!response.ok) throw new Error(`The server answered with status ${response.status}.`);
  (isRemembered ? localStorage : sessionStorage).setItem(TOKEN_KEY, secret);
  location.reload();
}

export function signOut(): void {
  forget();
  location.reload();
}

/** Another tab may have stored a newer token, which stays. */
function forget(): void {
  for (const storage of [sessionStorage, localStorage]) if (storage.getItem(TOKEN_KEY) === token) storage.removeItem(TOKEN_KEY);
}

// Signing out of a remembered token ends it in every tab.
addEventListener("storage", ({ key, oldValue }) => {
  if (hasToken && key === TOKEN_KEY && oldValue === token) location.reload();
});
