import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const command = process.env.OKFWIKI_BINARY ?? assert.fail("run these tests with `npm test`");

/** A temporary copy of the demo, with a user of its own. */
export class Wiki implements AsyncDisposable {
  readonly #cleanup = new AsyncDisposableStack();
  readonly env: Record<string, string>;

  constructor() {
    const home = mkdtempSync(join(tmpdir(), "okfwiki-"));
    this.#cleanup.defer(() => rmSync(home, { recursive: true, force: true }));
    const userFolders = ["HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "USERPROFILE", "LocalAppData", "AppData"];
    this.env = { ...Object.fromEntries(userFolders.map((name) => [name, home])), WIKI_ROOT: join(home, "root") };
    execFileSync(command, ["init", "--demo"], { env: { ...process.env, ...this.env } });
  }

  /** How a client starts the server on stdio. */
  stdio() {
    return { command, args: ["serve", "--stdio"], env: this.env, stderr: "ignore" as const };
  }

  /** Starts the server on a free port, and returns its endpoint. */
  async http(): Promise<URL> {
    const server = spawn(command, ["serve", "--addr", "127.0.0.1:0"], { env: { ...process.env, ...this.env } });
    const exited = once(server, "exit");
    this.#cleanup.defer(async () => {
      server.kill();
      await exited;
    });
    let said = "";
    for await (const line of createInterface(server.stderr)) {
      const endpoint = /http:\S+\/mcp/.exec(line);
      if (endpoint) return new URL(endpoint[0]);
      said += line + "\n";
    }
    assert.fail(`the server ended without an address:\n${said}`);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#cleanup.disposeAsync();
  }
}
