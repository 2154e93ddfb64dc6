// Does what a chat host does: reads the app from the server, runs it in a sandbox and carries its messages.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { AppBridge, type McpUiHostContext, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";
import { effect } from "@preact/signals";
import { GO_TO, type Place, STANDALONE, TOOL_TIMEOUT_MS } from "../common/contract.ts";
import { fetchAsUser, hasToken } from "./access.ts";
import { currentPlace, record } from "./address.ts";
import { watchWiki } from "./live.ts";
import { displayMode, inlineHeight, logMessage, scheme } from "./state.ts";

const HOST = { name: "okfwiki reference host", version: "1" };
const APP_URI = "ui://okfwiki/app.html";

/** What the MCP Apps specification allows an app that declares no domains. */
const DEFAULT_POLICY =
  "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; " +
  "media-src 'self' data:; connect-src 'none'; frame-src 'none'; object-src 'none'; base-uri 'self'";

export async function runApp(frame: HTMLIFrameElement): Promise<void> {
  const client = new Client(HOST);
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", location.href), { fetch: fetchAsUser }));
  const [resource] = (await client.readResource({ uri: APP_URI })).contents;
  const view = frame.contentWindow;
  if (!resource || !("text" in resource) || !view) throw new Error(`${APP_URI} could not be shown`);

  const bridge = createBridge(client);
  bridge.addEventListener("initialized", () => {
    follow(bridge, client);
    view.focus();
  });
  const transport = new PostMessageTransport(view, view);
  await bridge.connect(transport);
  const deliver = transport.onmessage;
  transport.onmessage = (message, extra) => {
    if ("method" in message) logMessage(message.method, message.params);
    deliver?.(message, extra);
  };
  frame.srcdoc = resource.text.replace("<head>", `<head><meta http-equiv="Content-Security-Policy" content="${DEFAULT_POLICY}">`);
}

function hostContext(): McpUiHostContext {
  return {
    theme: scheme.value,
    displayMode: displayMode.value,
    availableDisplayModes: ["inline", "fullscreen"],
    locale: navigator.language,
    platform: "web",
  };
}

function createBridge(client: Client): AppBridge {
  const capabilities = {
    serverTools: {},
    serverResources: { listChanged: true },
    openLinks: {},
    message: { text: {} },
    updateModelContext: { text: {} },
    viewState: { maxBytes: 65536 },
    experimental: { [STANDALONE]: {} },
  };
  const bridge = new AppBridge(null, HOST, capabilities, { hostContext: { ...hostContext(), viewState: currentPlace() } });
  // Given the client, the bridge would forward these itself, but with the default timeout.
  bridge.oncalltool = (params, { mcpReq }) => client.callTool(params, { signal: mcpReq.signal, timeout: TOOL_TIMEOUT_MS });
  bridge.onlistresources = (params) => client.listResources(params);
  bridge.onreadresource = (params) => client.readResource(params);
  bridge.onmessage = async ({ content }) => {
    if (!navigator.clipboard) return { isError: true }; // over plain HTTP, where the app shows the prompt instead
    await navigator.clipboard.writeText(content.map((block) => (block.type === "text" ? block.text : "")).join("\n"));
    return {};
  };
  bridge.onopenlink = async ({ url }) => {
    if (!/^(https?|mailto):/i.test(url)) return { isError: true };
    open(url, "_blank", "noopener,noreferrer");
    return {};
  };
  bridge.onrequestdisplaymode = async ({ mode }) => {
    if (mode !== "pip") displayMode.value = mode;
    return { mode: displayMode.value };
  };
  bridge.onsetviewstate = async ({ state }) => {
    record((state ?? {}) as Place);
    return {};
  };
  // There is no model here. The update shows in the panel of messages.
  bridge.onupdatemodelcontext = async () => ({});
  bridge.addEventListener("sizechange", ({ height }) => {
    inlineHeight.value = height ?? inlineHeight.value;
  });
  return bridge;
}

/** Keeps the running app abreast of the browser and of the files. */
function follow(bridge: AppBridge, client: Client): void {
  effect(() => bridge.setHostContext(hostContext()));
  addEventListener("popstate", () => bridge.sendHostContextChange({ [GO_TO]: currentPlace() }));
  if (hasToken) adoptTheme(client); // the page came without it
  watchWiki(async () => {
    await bridge.sendResourceListChanged();
    await adoptTheme(client);
  });
}

async function adoptTheme(client: Client): Promise<void> {
  const home = await client.callTool({ name: "browse_wiki", arguments: { part: "home" } }).catch(() => undefined); // the app reports it
  const css = (home?.structuredContent as { theme: { css: string } } | undefined)?.theme.css;
  if (css) document.getElementById("theme")?.replaceChildren(css);
}
