// The real server and a real browser, for the tests and the timing script.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { type Browser, chromium } from "playwright-core";

export const binary = process.env.OKFWIKI_BINARY ?? "okfwiki";

export type Server = AsyncDisposable & { origin: string };

export async function serve(flags: string[], env = process.env): Promise<Server> {
  const server = spawn(binary, ["serve", "--addr", "127.0.0.1:0", ...flags], { env, stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(server, "exit");
  async function stop(): Promise<void> {
    server.kill();
    await exited;
  }
  let said = "";
  for await (const line of createInterface(server.stderr)) {
    const origin = /http:\/\/[\d.:]+/.exec(line)?.[0];
    if (origin) {
      setImmediate(() => server.stderr.resume()); // or its log would fill the pipe
      return { origin, [Symbol.asyncDispose]: stop };
    }
    said += `${line}\n`;
  }
  throw new Error(`the server ended without an address:\n${said}`);
}

/** The shell comes first. Even headless, the whole browser builds a window for each test, at two thirds more processor time. */
const CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

export function launchChromium(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = CHROMIUMS.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("there is no Chromium on PATH: install it, or set CHROMIUM to its path");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
