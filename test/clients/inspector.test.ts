// Runs the MCP Inspector's command line, which also lints the tools' schemas.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import { Wiki } from "./wiki.ts";

const inspector = join(import.meta.dirname, "node_modules/.bin/mcp-inspector");

/** For each transport, the arguments that lead the Inspector to the server. */
const targets: Record<string, (wiki: Wiki) => Promise<string[]>> = {
  http: async (wiki) => [String(await wiki.http())],
  stdio: async (wiki) => {
    const { command, args, env } = wiki.stdio();
    const config = `${wiki.env.WIKI_ROOT}.json`;
    writeFileSync(config, JSON.stringify({ mcpServers: { okfwiki: { command, args, env } } }));
    return ["--config", config, "--server", "okfwiki"];
  },
};

for (const [transport, targetOf] of Object.entries(targets)) {
  for (const era of ["legacy", "modern"]) {
    test(`Inspector, ${era} protocol, over ${transport}`, async () => {
      await using wiki = new Wiki();
      const target = await targetOf(wiki);
      const inspect = (...args: string[]) =>
        promisify(execFile)(inspector, ["--cli", ...target, "--protocol-era", era, "--format", "json", ...args], {
          env: { ...process.env, ...wiki.env },
        });

      const listed = await inspect("--method", "tools/list", "--strict");
      assert.partialDeepStrictEqual(JSON.parse(listed.stdout), { result: { tools: [{ name: "read_node" }] } });
      assert.doesNotMatch(listed.stderr, /warning/i);

      const called = await inspect("--method", "tools/call", "--tool-name", "ingest_document", "--tool-arg", "content=# Night watch");
      assert.partialDeepStrictEqual(JSON.parse(called.stdout), { result: { structuredContent: { id: "night-watch", status: "created" } } });
    });
  }
}
