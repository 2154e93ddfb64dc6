// What is written in a wiki stays text, and a widget stays in its frame.
import assert from "node:assert/strict";
import { test } from "node:test";
import { click, eventually, open } from "./harness.ts";
import { withWidget } from "./pages.ts";

test("script in a title, a body, a finding, an option and a token stays text", async (t) => {
  const markup = `</style></script><img class=ran src=x onerror="console.log('ran')"><script>console.log('ran')</script>`;
  const quoted = JSON.stringify(markup);
  const { app, page } = await open(t, "/", {
    files: {
      ...withWidget("<output></output><script>document.querySelector('output').textContent = okfwiki.settings.size</script>"),
      "wiki/probe.md": `---\ntitle: ${quoted}\nwidgetId: Widget_probe\nvariables: {size: [${quoted}, b]}\nfindings: [{text: ${quoted}}]\n---\n${markup}\n\n[Link](javascript:console.log('ran'))\n`,
      "DESIGN.md": `---\nname: ${quoted}\ncolors: {primary: ${quoted}}\ntypography: {body-md: {fontFamily: ${quoted}}}\n---\n`,
    },
  });
  const logged: string[] = [];
  page.on("console", (message) => logged.push(message.text()));
  await page.goto("/node/probe");
  assert.equal(await app.locator("h1").textContent(), markup);
  assert.equal(await app.frameLocator("iframe").locator("output").textContent(), markup);
  await app.locator(".prose").getByText("Link").click();
  await click(app, "Findings", "tab");
  assert.equal(await app.locator(".record-text").textContent(), markup);
  await eventually(() => page.title(), markup);
  for (const frame of page.frames()) assert.equal(await frame.locator(".ran, [onerror]").count(), 0);
  assert.equal(logged.includes("ran"), false);
});

test("a widget follows the sliders and the theme, and its frame fits it", async (t) => {
  const html = `<div style="height: 100px; color: var(--color-accent)"></div><script>
    addEventListener("okfwiki:settings", ({ detail }) => {
      document.querySelector("div").style.height = detail.size === okfwiki.settings.size && detail.size === "large" ? "600px" : "100px";
    });</script>`;
  const { app, page } = await open(t, "/node/probe", { files: withWidget(html) });
  await click(app, "Try the widget", "link");
  const height = () => app.locator("iframe").evaluate((frame) => frame.clientHeight);
  await eventually(height, 100);
  await app.getByRole("slider").press("End");
  await click(app, "Try the widget", "link");
  await eventually(height, 600);
  await app
    .frameLocator("iframe")
    .locator("div")
    .evaluate((div) => div.style.setProperty("height", "1500px"));
  await eventually(height, 1500);

  await page.getByRole("button", { name: "Dark theme" }).click();
  await eventually(() => app.locator("html").getAttribute("data-theme"), "dark");
  const accent = await app.locator(".mark").evaluate((mark) => getComputedStyle(mark).backgroundColor);
  await eventually(
    () =>
      app
        .frameLocator("iframe")
        .locator("div")
        .evaluate((div) => getComputedStyle(div).color),
    accent,
  );
});

test("a widget that is sized by its frame does not grow for ever", async (t) => {
  const { app, page } = await open(t, "/node/probe", { files: withWidget('<div style="height: 100vh; padding: 20px">Tall</div>') });
  await click(app, "Try the widget", "link");
  await page.waitForTimeout(800);
  assert.ok((await app.locator("iframe").evaluate((frame) => frame.clientHeight)) < 500);
});

test("a widget whose frame never answers gives way to a plain notice", async (t) => {
  const { app } = await open(t, "/node/probe", { files: withWidget("<script>stop()</script>") });
  await app.getByText("The widget did not start").waitFor();
  assert.equal(await app.locator("iframe").isVisible(), false);
});

test("a widget cannot reach the app, the host or the tools", async (t) => {
  const { app, page, origin, read, write } = await open(t, "/");
  const html = `<output></output><script type="module">
    const call = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "record_finding", arguments: { id: "probe", text: "Forged" } } };
    const move = { jsonrpc: "2.0", method: "ui/notifications/host-context-changed", params: { "okfwiki/goTo": { node: "error-budgets" } } };
    for (const ancestor of [parent, top]) for (const message of [call, move]) ancestor.postMessage(message, "*");
    const attempts = {
      app: () => parent.document.title,
      host: () => top.document.title,
      storage: () => localStorage.length,
      server: () => fetch("${origin}/mcp", { method: "POST", mode: "no-cors", body: JSON.stringify(call) }),
      popup: () => open("${origin}/healthz").focus(),
      top: () => { top.location = "${origin}/healthz" },
    };
    const allowed = [];
    for (const [name, attempt] of Object.entries(attempts)) try { await attempt(); allowed.push(name) } catch {}
    document.querySelector("output").textContent = JSON.stringify(allowed);
  </script>`;
  for (const [path, text] of Object.entries(withWidget(html))) write(path, text);
  await page.goto("/node/probe");
  await eventually(() => app.frameLocator("iframe").locator("output").textContent(), "[]");

  // A real write goes the same way, and so comes after any forged one.
  await app.getByRole("textbox", { name: "Finding" }).fill("Genuine");
  await click(app, "Save finding");
  await eventually(() => read("wiki/probe.md"), /Genuine/);
  assert.doesNotMatch(read("wiki/probe.md"), /Forged/);
});

test("a widget that navigates is replaced by a notice, and gets no answer", async (t) => {
  const { app, page, origin, write } = await open(t, "/");
  const answered: string[] = [];
  page.on("response", (response) => answered.push(response.url()));
  const html = `<script>onload = () => setTimeout(() => { location = "${origin}/healthz" })</script>`;
  for (const [path, text] of Object.entries(withWidget(html))) write(path, text);
  await page.goto("/node/probe");
  await app.getByText("The widget was stopped").waitFor();
  assert.equal(await app.locator("iframe").count(), 0);
  assert.equal(answered.includes(`${origin}/healthz`), false);
});
