// Runs in the browser: a chat host on the official bridge, with the habits that a test gives it.
import { type CallToolResult, Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { AppBridge, type McpUiHostContext, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

export type Habits = {
  sends: ("input" | "result" | "stripped result")[];
  context?: McpUiHostContext;
  refusesMessages?: boolean;
};

declare global {
  var chat: { start(habits: Habits): Promise<void>; contexts: unknown[]; messages: unknown[] };
}

async function start({ sends, context, refusesMessages }: Habits): Promise<void> {
  const info = { name: "chat", version: "1" };
  const client = new Client(info);
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", location.href)));
  const input = { arguments: { id: "on-call-load" } };
  const result = (await client.callTool({ name: "open_wiki", ...input })) as CallToolResult;
  const [resource] = (await client.readResource({ uri: "ui://okfwiki/app.html" })).contents;

  const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts", width: "720" });
  const view = document.body.appendChild(frame).contentWindow as Window;
  const bridge = new AppBridge(client, info, { serverTools: {} }, { hostContext: context });
  bridge.addEventListener("initialized", () => {
    if (sends.includes("input")) bridge.sendToolInput(input);
    if (sends.includes("result")) bridge.sendToolResult(result);
    if (sends.includes("stripped result")) bridge.sendToolResult({ content: result.content });
  });
  bridge.addEventListener("sizechange", ({ height }) => {
    frame.height = String(height);
  });
  bridge.onupdatemodelcontext = async ({ content }) => {
    chat.contexts.push(content);
    return {};
  };
  bridge.onmessage = async ({ content }) => {
    chat.messages.push(content);
    return { isError: refusesMessages };
  };
  await bridge.connect(new PostMessageTransport(view, view));
  frame.srcdoc = resource && "text" in resource ? resource.text : "";
}

globalThis.chat = { start, contexts: [], messages: [] };
