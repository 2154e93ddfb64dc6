// The browser host on a server that wants tokens.
import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { click, eventually, recordFinding, start, title } from "./harness.ts";
import { binary } from "./processes.ts";
import { addToken, rewrite, saveButton, signIn, withGit } from "./team.ts";

const NODE = "/node/on-call-load";

async function openShared(t: TestContext) {
  const tokens = { writer: "", reader: "" };
  const session = await start(t, {
    prepare(run) {
      withGit(run);
      tokens.writer = addToken(run, "writer");
      tokens.reader = addToken(run, "reader", "--read-only");
    },
  });
  await session.page.goto(NODE);
  return { ...session, ...tokens };
}

const stored = (page: Page) => page.evaluate(() => [Object.values(sessionStorage), Object.values(localStorage)]);

test("a wrong token is refused, and a right one opens the page, live and under its name", async (t) => {
  const session = await openShared(t);
  const { app, page, writer } = session;
  for (const wrong of ["wrong", "ключ"]) {
    await signIn(page, wrong);
    await page.getByText("That token is wrong").waitFor();
  }
  assert.deepEqual(await stored(page), [[], []]);
  assert.match((await page.locator("#theme").textContent()) ?? "", /--color-accent/);
  session.write("DESIGN.md", '---\nname: Plum\ncolors:\n  primary: "#701a75"\n---\n');
  await signIn(page, ` ${writer} `);
  await eventually(() => title(app), "On-call load");
  await eventually(() => page.locator("#theme").textContent(), /#701a75/);
  rewrite(session, "Written on disk");
  await app.getByText("Written on disk").waitFor();
  await recordFinding(app, "Signed");
  await click(app, "Findings", "tab");
  await eventually(() => app.locator(".records > li").first().textContent(), /Signed.*by writer/);
});

test("the token stays in the host page, until sign-out", async (t) => {
  const { app, page, writer } = await openShared(t);
  const addresses: string[] = [];
  page.on("request", (request) => addresses.push(request.url()));
  await signIn(page, writer);
  await app.frameLocator("iframe").locator(".rota").waitFor();
  assert.deepEqual(await stored(page), [[writer], []]);
  assert.deepEqual(await page.context().cookies(), []);
  assert.ok(!addresses.join().includes(writer));
  for (const frame of page.frames().slice(1)) {
    assert.ok(!(await frame.content()).includes(writer));
    await assert.rejects(frame.evaluate("sessionStorage.length"), /SecurityError/);
  }
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByLabel("Token").waitFor();
  assert.deepEqual(await stored(page), [[], []]);
});

test("a remembered token opens other tabs, and sign-out closes them", async (t) => {
  const { app, page, writer } = await openShared(t);
  await page.getByLabel("Remember me").check();
  await signIn(page, writer);
  await app.locator("main h1").waitFor();
  const other = await page.context().newPage();
  await other.goto(NODE);
  await other.getByRole("button", { name: "Sign out" }).click();
  await page.getByLabel("Token").waitFor();
  assert.deepEqual(await stored(page), [[], []]);
});

test("a revoked token brings the form back, and a read-only one has no write controls", async (t) => {
  const { app, page, run, writer, reader } = await openShared(t);
  await signIn(page, writer);
  await saveButton(app, "Saved").waitFor();
  run(binary, "token", "remove", "writer");
  await page.getByText("no longer accepted").waitFor();
  await signIn(page, reader);
  await app.getByText("Read-only").waitFor();
  assert.equal(await app.getByRole("button", { name: /Save|Add documents/ }).count(), 0);
});

test("without a secure context's APIs, and past a 429, the app still works", async (t) => {
  const { app, page, writer } = await openShared(t);
  await page.addInitScript("delete Navigator.prototype.clipboard; delete Crypto.prototype.randomUUID; delete Crypto.prototype.subtle");
  await page.getByLabel("Token").waitFor();
  await page.route("/mcp", (route) => route.fulfill({ status: 429, headers: { "Retry-After": "1" } }), { times: 1 });
  await signIn(page, writer);
  await click(app, "Findings", "tab");
  await click(app, "Distill findings into rules");
  assert.match(await app.getByRole("dialog").getByRole("textbox").inputValue(), /on-call-load/);
});
