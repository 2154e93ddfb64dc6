// Pages and logs that were written by hand, or by another tool.
import assert from "node:assert/strict";
import { test } from "node:test";
import { click, eventually, open, sliders, title } from "./harness.ts";

const pageWith = (frontmatter: string) => ({ files: { "wiki/odd.md": `---\n${frontmatter}\n---\n# Odd\n` } });

test("the address of an odd id opens its page again", async (t) => {
  const ids = ["50% of #1?", "a%20b", "/lead", "https://example.com/a", "../up", "a/./b"];
  const files = Object.fromEntries(ids.map((id, index) => [`wiki/odd${index}.md`, `---\nid: "${id}"\ntitle: Odd ${index}\n---\n`]));
  const { app, page } = await open(t, "/", { files });
  for (const index of ids.keys()) {
    await click(app, `Odd ${index}`, "link");
    await eventually(() => page.title(), `Odd ${index}`);
    await page.reload();
    assert.equal(await title(app), `Odd ${index}`);
  }
});

test("a slider moves past an option that is listed twice", async (t) => {
  const { app } = await open(t, "/node/odd", pageWith("variables: {size: [S, S, M]}"));
  await app.getByRole("slider").press("ArrowRight");
  await eventually(() => sliders(app), ["M"]);
});

test("a map that shows only some of a variable's options says so", async (t) => {
  const options = Array.from({ length: 20 }, (_, index) => `o${index}`);
  const { app } = await open(t, "/node/odd?size=o15", pageWith(`variables: {size: [${options}]}`));
  assert.equal(await app.locator(".coverage h2 span").textContent(), "0 of 8 explored in this slice");
});

test("a setting that the page no longer has is named, and leaves its slider alone", async (t) => {
  const frontmatter = "variables: {size: [S, M], pace: [Slow, Fast]}\nfindings: [{text: Old, settings: {size: XL, pace: Fast}}]";
  const { app } = await open(t, "/node/odd?size=M", pageWith(frontmatter));
  await click(app, "Findings", "tab");
  await click(app, "Set the sliders to");
  await eventually(() => sliders(app), ["M", "Fast"]);
  await app.getByText("The sliders do not have Size: XL.").waitFor();
});

test("an outcome with no name is refused in plain words", async (t) => {
  const { app } = await open(t, "/node/odd", pageWith("variables: {size: [S]}"));
  await click(app, "Rules", "tab");
  await click(app, "Add a rule");
  await app.getByLabel("Outcome: value").fill("High");
  await click(app, "Save rule");
  assert.equal(await app.getByRole("alert").textContent(), "A metric needs a name and a value");
});

test("the timeline keeps every sentence of a log in the Open Knowledge Format", async (t) => {
  const lines = ["Checked the bundle.", "Dropped the old margin.", "Reworded [it](error-budgets.md).", "Shortened [it](error-budgets.md)."];
  const log = `# Log\n\n## 2026-07-01\n\n${lines.map((line) => `- **Update**: ${line}\n`).join("")}`;
  const { app } = await open(t, "/", { files: { "wiki/log.md": log } });
  await eventually(
    () => app.locator(".timeline strong").allTextContents(),
    ["Checked the bundle.", "Dropped the old margin.", "Reworded it.", "Shortened it."],
  );
});
