// What a team adds to a wiki: a git remote, a colleague and tokens.
import type { FrameLocator, Page } from "playwright-core";
import type { Run, Session } from "./harness.ts";
import { binary } from "./processes.ts";

export const PAGE = "wiki/on-call-load.md";

export function withGit(run: Run): void {
  run("git", "config", "--global", "user.name", "Tester");
  run("git", "config", "--global", "user.email", "tester@example.com");
  run("git", "init", "--initial-branch=main");
  run("git", "add", ".");
  run("git", "commit", "-m", "Start the handbook");
}

export function withRemote(run: Run): void {
  withGit(run);
  run("git", "clone", "--bare", ".", "../remote.git");
  run("git", "remote", "add", "origin", "../remote.git");
  run("git", "push", "--set-upstream", "origin", "main");
}

/** Ends the page with a line of its own. Two people who do so disagree. */
export const rewrite = ({ read, write }: Session, line: string, clone = ".") =>
  write(`${clone}/${PAGE}`, `${read(`${clone}/${PAGE}`)}\n${line}\n`);

export function pushRivalEdit(session: Session): void {
  session.run("git", "clone", "../remote.git", "../rival");
  rewrite(session, "Theirs", "../rival");
  session.run("git", "-C", "../rival", "commit", "-am", "Disagree");
  session.run("git", "-C", "../rival", "push");
}

export const saveButton = (app: FrameLocator, name: string | RegExp) => app.locator(".top-bar").getByRole("button", { name }).first();

export const addToken = (run: Run, ...args: string[]) => run(binary, "token", "add", ...args);

export async function signIn(page: Page, token: string): Promise<void> {
  await page.getByLabel("Token").fill(token);
  await page.keyboard.press("Enter");
}
