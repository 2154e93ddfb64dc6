// The app in chat hosts, which differ in what they pass on and what they allow.
import assert from "node:assert/strict";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import type { McpUiStyles } from "@modelcontextprotocol/ext-apps";
import { buildSync } from "esbuild";
import type { Habits } from "./chat-host.ts";
import { click, eventually, type Options, recordFinding, type Session, start, title } from "./harness.ts";
import { saveButton, withRemote } from "./team.ts";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src 'self' data:; connect-src 'self'; frame-src 'none'";
const script = buildSync({ entryPoints: [join(import.meta.dirname, "chat-host.ts")], bundle: true, minify: true, write: false })
  .outputFiles[0]?.text;

async function openInChat(t: TestContext, habits: Habits, options?: Options): Promise<Session> {
  const session = await start(t, options);
  // Only the server's own origin may call it, so the chat's page stands in for one of its pages.
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": POLICY };
  await session.page.route("/chat", (route) => route.fulfill({ headers, body: `<!doctype html><body><script>${script}</script>` }));
  await session.page.goto("/chat");
  await session.page.evaluate((given) => chat.start(given as Habits), habits as unknown);
  return session;
}

const cases: [string, Habits["sends"], string][] = [
  ["strips structuredContent", ["input", "stripped result"], "On-call load"],
  ["sends only the result", ["result"], "On-call load"],
  ["sends nothing", [], "handbook"],
];
for (const [habit, sends, expected] of cases) {
  test(`the app renders in a host that ${habit}`, async (t) => {
    const { app } = await openInChat(t, { sends });
    await eventually(() => title(app), expected);
  });
}

test("under frame-src 'none' the widget shows, in the host's theme", async (t) => {
  const variables = { "--color-background-primary": "rgb(1, 2, 3)" } as McpUiStyles;
  const { app } = await openInChat(t, { sends: ["input"], context: { theme: "dark", styles: { variables } } });
  const widget = app.frameLocator("iframe");
  await eventually(() => widget.locator("#peopleShown").textContent(), "4");
  for (const element of [app.locator("body"), widget.locator(".rota")]) {
    const look = await element.evaluate((styled) => [getComputedStyle(styled).backgroundColor, getComputedStyle(styled).colorScheme]);
    assert.deepEqual(look, ["rgb(1, 2, 3)", "dark"]);
  }
});

test("inline, the app keeps to the host's height and has its own way back", async (t) => {
  const { app, page } = await openInChat(t, {
    sends: ["input"],
    context: { displayMode: "inline", containerDimensions: { maxHeight: 500 } },
  });
  await eventually(() => page.locator("iframe").getAttribute("height"), "500");
  assert.equal(await app.getByRole("button", { name: "Full screen" }).count(), 0);
  await click(app, "Overview", "link");
  await eventually(() => title(app), "handbook");
  await click(app, "Back");
  await eventually(() => title(app), "On-call load");
});

test("the model hears of the settings once they rest, as text", async (t) => {
  const { app, page } = await openInChat(t, { sends: ["input"] });
  const heard = async () => (await page.evaluate(() => chat.contexts)).map((content) => JSON.stringify(content));
  await eventually(heard, /4 people/);
  await app.getByRole("slider", { name: "Rota size" }).evaluate(async (slider: HTMLInputElement) => {
    for (const value of ["1", "2"]) {
      Object.assign(slider, { value }).dispatchEvent(new Event("input"));
      await new Promise(requestAnimationFrame);
    }
  });
  await eventually(async () => (await heard()).at(-1), /^\[{"type":"text".*on-call-load.*2 findings, 6 rules.*10 people.*Sustainable/);
  assert.doesNotMatch((await heard()).join(), /6 people/);
});

test("a prompt that the host refuses is shown for copying", async (t) => {
  const { app, page } = await openInChat(t, { sends: ["input"], refusesMessages: true });
  await click(app, "Findings", "tab");
  await click(app, "Distill findings into rules");
  const text = await app.getByRole("dialog").getByRole("textbox").inputValue();
  assert.deepEqual(await page.evaluate(() => chat.messages), [[{ type: "text", text }]]);
});

test("in a chat, the count follows the app's writes and Save pushes them", async (t) => {
  const { app, run } = await openInChat(t, { sends: ["input"] }, { prepare: withRemote });
  await recordFinding(app, "Seen in a chat");
  await saveButton(app, /changed file/).click();
  await app.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await app.getByText("Saved and pushed.").waitFor();
  assert.match(run("git", "-C", "../remote.git", "show", "main:wiki/on-call-load.md"), /Seen in a chat/);
});
