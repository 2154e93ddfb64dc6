// Runs the main job through both generations of the official TypeScript client.
import assert from "node:assert/strict";
import { test } from "node:test";

import * as v2 from "@modelcontextprotocol/client";
import { StdioClientTransport as StdioV2 } from "@modelcontextprotocol/client/stdio";
import { Client as ClientV1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as StdioV1 } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as HttpV1 } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

import { Wiki } from "./wiki.ts";

type Transport = "stdio" | "http";

/** What the two generations have in common. */
interface Client {
  listTools(): Promise<{ tools: { name: string }[] }>;
  callTool(call: { name: string; arguments: Record<string, unknown> }): Promise<Record<string, unknown>>;
  close(): Promise<void>;
}

const identity = { name: "okfwiki-client-tests", version: "1" };

async function connectV1(wiki: Wiki, transport: Transport): Promise<Client> {
  const client = new ClientV1(identity);
  await client.connect(transport === "stdio" ? new StdioV1(wiki.stdio()) : new HttpV1(await wiki.http()));
  return client;
}

async function connectV2(wiki: Wiki, transport: Transport, era: v2.ProtocolEra): Promise<Client> {
  const client = new v2.Client(identity, era === "modern" ? { versionNegotiation: { mode: "auto" } } : {});
  await client.connect(transport === "stdio" ? new StdioV2(wiki.stdio()) : new v2.StreamableHTTPClientTransport(await wiki.http()));
  assert.equal(client.getProtocolEra(), era);
  return client;
}

const clients: Record<string, (wiki: Wiki, transport: Transport) => Promise<Client>> = {
  "sdk 1.x": connectV1,
  "client 2.x, older protocol": (wiki, transport) => connectV2(wiki, transport, "legacy"),
  "client 2.x, newest protocol": (wiki, transport) => connectV2(wiki, transport, "modern"),
};

const source = (animal: string) => `# Night watch

Pages wake the ${animal}.

- **Team size**: Small / Large

## Metrics

- **Broken nights**: Two a week
`;

async function mainJob(client: Client): Promise<void> {
  const { tools } = await client.listTools();
  const call = async (name: string, args: Record<string, unknown>) => {
    assert.ok(tools.some((tool) => tool.name === name), `${name} is not listed`);
    const result = await client.callTool({ name, arguments: args });
    assert.ok(!result.isError, JSON.stringify(result.content));
    return result.structuredContent as Record<string, unknown>;
  };
  const id = "night-watch";
  const settings = { team_size: "Small" };
  const finding = { text: "Small teams burn out.", settings };
  const rule = { when: settings, outcomes: { broken_nights: { value: "Five a week", status: "danger" } }, note: "Too few people." };

  assert.partialDeepStrictEqual(await call("ingest_document", { content: source("walrus") }), {
    id,
    status: "created",
    variables: { team_size: ["Small", "Large"] },
    metrics: { broken_nights: "Two a week" },
  });
  await call("record_finding", { id, ...finding });
  await call("record_rule", { id, ...rule });
  await call("link_nodes", { from: id, to: "pager", type: "depends-on" });
  assert.partialDeepStrictEqual(await call("ingest_document", { content: source("narwhal") }), { id, status: "updated" });

  const node = await call("read_node", { id, settings });
  assert.match(String(node.body), /narwhal/);
  assert.partialDeepStrictEqual(node, {
    findings: [finding],
    rules: [rule],
    relations: [{ type: "depends-on", id: "pager" }],
    outcomes: rule.outcomes,
  });
  assert.partialDeepStrictEqual(await call("get_node", { id }), { id, rules: [rule] });
  assert.partialDeepStrictEqual(await call("open_wiki", { kind: "dangling-relation" }), { gaps: [{ id: "pager" }] });
  assert.partialDeepStrictEqual(await call("ingest_folder", {}), { remaining: 0 });

  const refused = await client.callTool({ name: "record_rule", arguments: { id, ...rule, when: { team_size: "Huge" } } });
  assert.equal(refused.isError, true);
  assert.match(JSON.stringify(refused.content), /Huge.*Small.*Large/);
}

for (const [name, connect] of Object.entries(clients)) {
  for (const transport of ["stdio", "http"] as const) {
    test(`${name}, over ${transport}`, async () => {
      await using wiki = new Wiki();
      const client = await connect(wiki, transport);
      try {
        await mainJob(client);
      } finally {
        await client.close();
      }
    });
  }
}
