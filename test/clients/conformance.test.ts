// Runs the scenarios of the official conformance suite that suit any server. The others
// need the suite's own tools, resources and prompts, or features that are not offered.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import { Wiki } from "./wiki.ts";

const suite = join(import.meta.dirname, "node_modules/.bin/conformance");

const scenarios = [
  "server-initialize",
  "ping",
  "tools-list",
  "resources-list",
  "prompts-list",
  "server-sse-multiple-streams",
  "dns-rebinding-protection",
];

test("MCP conformance", async (t) => {
  await using wiki = new Wiki();
  const url = String(await wiki.http());
  for (const scenario of scenarios) {
    await t.test(scenario, async () => {
      const { stdout } = await promisify(execFile)(suite, ["server", "--url", url, "--scenario", scenario], { cwd: dirname(wiki.env.WIKI_ROOT!) });
      assert.match(stdout, /Passed: ([1-9]\d*)\/\1, 0 failed/);
    });
  }
});
