// Saving and history, with real repositories and a bare remote.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { FrameLocator } from "playwright-core";
import { click, eventually, open, recordFinding, title } from "./harness.ts";
import { PAGE, pushRivalEdit, rewrite, saveButton, withGit, withRemote } from "./team.ts";

const NODE = "/node/on-call-load";

async function saveAll(app: FrameLocator): Promise<void> {
  await saveButton(app, /changed file/).click();
  await app.getByRole("dialog").getByRole("button", { name: "Save" }).click();
}

test("a finding is counted, listed, and saved with a message, by keyboard", async (t) => {
  const { app, page, run } = await open(t, NODE, { prepare: withRemote });
  await saveButton(app, "Saved").waitFor();
  await recordFinding(app, "Worth keeping");
  await saveButton(app, /changed file/).press("Enter");
  await app.getByRole("dialog").getByText(PAGE).waitFor();
  await app.getByRole("textbox", { name: "Message" }).fill("Keep a finding");
  await page.keyboard.press("Enter");
  await app.getByText("Saved and pushed.").waitFor();
  assert.equal(run("git", "-C", "../remote.git", "log", "-1", "--format=%s"), "Keep a finding");
  await eventually(() => app.locator(":focus").textContent(), "Saved");
});

test("with no remote, a save only commits, and leaves out what is held back", async (t) => {
  const session = await open(t, NODE, { prepare: withGit });
  const { app, run, write } = session;
  write("okfwiki.yaml", "plugins: [unreadable"); // so no source can be known to have been vetted
  write("raw/unseen.md", "# Unseen\n");
  await saveButton(app, /changed file/).click();
  await app.getByRole("list", { name: "Held back" }).getByText("raw/unseen.md").waitFor();
  await app.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await app.getByText("Committed to git. Nothing was pushed.").waitFor();
  assert.equal(run("git", "status", "--porcelain"), "?? raw/unseen.md");
});

test("a conflict names its files", async (t) => {
  const session = await open(t, NODE, { prepare: withRemote });
  pushRivalEdit(session);
  rewrite(session, "Ours");
  await saveAll(session.app);
  await eventually(() => session.app.getByRole("alert").textContent(), /conflict.*wiki\/on-call-load\.md.*git pull --rebase/);
});

test("a commit stranded by a failed push goes out with Push", async (t) => {
  const session = await open(t, NODE, { prepare: withRemote });
  const { app, run } = session;
  run("git", "remote", "set-url", "origin", "../absent.git");
  rewrite(session, "Ours");
  await saveAll(app);
  await eventually(() => app.getByRole("alert").textContent(), /The push failed.*absent\.git/s);
  await saveButton(app, "Push 1 commit").waitFor();
  run("git", "remote", "set-url", "origin", "../remote.git");
  await app.getByRole("dialog").getByRole("button", { name: "Push" }).click();
  await app.getByText("Saved and pushed.").waitFor();
  assert.equal(run("git", "-C", "../remote.git", "rev-parse", "main"), run("git", "rev-parse", "HEAD"));
});

test("a refused save says why, and keeps the message", async (t) => {
  const session = await open(t, NODE, { prepare: withGit });
  const { app, page, run } = session;
  run("git", "checkout", "--detach");
  rewrite(session, "Ours");
  await saveButton(app, /changed file/).click();
  await app.getByRole("dialog").getByText(PAGE).waitFor();
  await app.getByRole("textbox", { name: "Message" }).fill("Mine");
  await page.keyboard.press("Enter");
  await eventually(() => app.getByRole("alert").textContent(), /detached|branch/);
  assert.equal(await app.getByRole("textbox", { name: "Message" }).inputValue(), "Mine");
});

test("moving between pages runs no git", async (t) => {
  const { app, page } = await open(t, "/", { prepare: withGit });
  await saveButton(app, "Saved").waitFor();
  const calls: string[] = [];
  page.on("request", (request) => calls.push(request.postData() ?? ""));
  await click(app, /^On-call load/, "link");
  await eventually(() => title(app), "On-call load");
  await sleep(600); // longer than the count rests
  assert.match(calls.join(), /get_node/);
  assert.doesNotMatch(calls.join(), /node_history|list_pending_changes/);
});

test("the history has authors, differences and older pages", async (t) => {
  const session = await open(t, NODE, { prepare: withGit });
  const { app, run } = session;
  for (let edit = 1; edit <= 21; edit++) {
    rewrite(session, `Line ${edit}`);
    run("git", "commit", "-am", `Edit <b>${edit}</b>`);
  }
  await recordFinding(app, "Not yet in git");
  await click(app, "History", "tab");
  const entries = app.locator(".history > li");
  await eventually(() => entries.first().textContent(), /Not saved yet.*Added a finding.*Not yet in git/);
  assert.match(String(await entries.nth(1).textContent()), /Edit <b>21<\/b>Tester.*Changed the text/);
  await entries.nth(1).locator("summary").press("Enter");
  await entries.nth(1).getByText("+Line 21").waitFor();
  await click(app, "Show older changes");
  await eventually(() => entries.count(), 23);
  assert.match(String(await entries.last().textContent()), /Start the handbook.*Created/);
});

for (const [wiki, options, histories] of [
  ["outside git", {}, 0],
  ["that is read-only", { prepare: withGit, flags: ["--read-only"] as string[] }, 1],
] as const) {
  test(`a wiki ${wiki} has no Save button`, async (t) => {
    const { app } = await open(t, NODE, options);
    await app
      .locator(".top-bar")
      .getByText(/Add documents|Read-only/)
      .waitFor();
    assert.equal(await saveButton(app, /Save/).count(), 0);
    assert.equal(await app.getByRole("tab", { name: "History" }).count(), histories);
  });
}
