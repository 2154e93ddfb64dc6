// Opens a copy of the demo in the reference host.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, type TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContextOptions, FrameLocator, Page } from "playwright-core";
import { binary, launchChromium, serve } from "./processes.ts";

const PATIENCE_MS = 15_000;

const browser = await launchChromium();
after(() => browser.close());

/** Runs a program in the wiki's folder, and returns what it printed. */
export type Run = (program: string, ...args: string[]) => string;

export type Session = {
  page: Page;
  app: FrameLocator;
  origin: string;
  run: Run;
  read(path: string): string;
  write(path: string, text: string | Buffer): void;
};

export type Options = {
  files?: Record<string, string | Buffer>;
  flags?: string[];
  isEmpty?: boolean;
  browser?: BrowserContextOptions;
  /** Runs before the server starts. */
  prepare?: (run: Run) => void;
};

/** Starts a server and a blank tab, which both end with the test. An error thrown in the page fails the test. */
export async function start(test: TestContext, options: Options = {}): Promise<Session> {
  const cleanup = new AsyncDisposableStack();
  const errors: Error[] = [];
  test.after(async () => {
    await cleanup.disposeAsync();
    assert.deepEqual(errors, []);
  });

  const home = mkdtempSync(join(tmpdir(), "okfwiki-app-"));
  cleanup.defer(() => rmSync(home, { recursive: true, force: true }));
  const root = join(home, "handbook");
  const env = { ...process.env, HOME: home, XDG_CACHE_HOME: home, XDG_CONFIG_HOME: home, WIKI_ROOT: root };
  execFileSync(binary, options.isEmpty ? ["init"] : ["init", "--demo"], { env });
  function write(path: string, text: string | Buffer): void {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  for (const [path, text] of Object.entries(options.files ?? {})) write(path, text);
  const run: Run = (program, ...args) => execFileSync(program, args, { env, cwd: root, encoding: "utf8", stdio: "pipe" }).trim();
  options.prepare?.(run);

  const { origin } = cleanup.use(await serve(options.flags ?? [], env));
  const settings = { baseURL: origin, viewport: { width: 1280, height: 860 }, permissions: ["clipboard-read", "clipboard-write"] };
  const page = await cleanup.use(await browser.newContext({ ...settings, ...options.browser })).newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => errors.push(error));
  return { page, origin, run, app: page.frameLocator("iframe"), write, read: (path) => readFileSync(join(root, path), "utf8") };
}

export async function open(test: TestContext, path: string, options?: Options): Promise<Session> {
  const session = await start(test, options);
  await session.page.goto(path);
  await session.app.locator("main h1, main [role=alert]").first().waitFor();
  return session;
}

/** Waits until a reading equals, or matches, what is expected. */
export async function eventually<Value>(read: () => Value | Promise<Value>, expected: Value | RegExp): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(25)) {
    const actual = await read();
    try {
      return expected instanceof RegExp ? assert.match(String(actual), expected) : assert.deepEqual(actual, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const click = (app: FrameLocator, name: string | RegExp, role: "button" | "tab" | "link" = "button") =>
  app.getByRole(role, { name }).first().click();

export const title = (app: FrameLocator) => app.locator("main h1").first().textContent();

export const outcomes = (app: FrameLocator) => app.locator(".outcome dd").allTextContents();

export const sliders = (app: FrameLocator) =>
  app.locator(".slider input").evaluateAll((inputs) => inputs.map((input) => input.ariaValueText));

export const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());

export async function recordFinding(app: FrameLocator, text: string): Promise<void> {
  await app.getByRole("textbox", { name: "Finding" }).fill(text);
  await click(app, "Save finding");
  await app.getByText("Saved the finding").waitFor();
}

export async function drop(app: FrameLocator, files: Record<string, string | number[]>): Promise<void> {
  await app.locator("main").evaluate((main, texts) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts))
      dataTransfer.items.add(new File([typeof text === "string" ? text : new Uint8Array(text)], name));
    for (const type of ["dragenter", "drop"]) main.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}
