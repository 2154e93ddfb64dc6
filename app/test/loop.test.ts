// The learning loop, down to the bytes on disk.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { click, clipboard, drop, eventually, open, outcomes, sliders, title } from "./harness.ts";
import { MANY_VARIABLES } from "./pages.ts";

const NODE = "wiki/on-call-load.md";

test("sliders and the coverage map move each other, and the most specific rule decides", async (t) => {
  const { app, page } = await open(t, "/node/on-call-load");
  assert.deepEqual(await outcomes(app), ["Up to 1.5 a shift", "Under 8 hours a week", "Fragile"]);
  await app.getByRole("slider", { name: "Weekly pages" }).press("End");
  await eventually(() => outcomes(app), ["About 3.6 a shift", "About 22 hours a week", "Unsustainable"]);

  await click(app, /6 people.*: 5 pages.*One site: baseline only/);
  await eventually(() => sliders(app), ["6 people", "5 pages", "One site"]);
  assert.equal((await outcomes(app))[2], "Sustainable");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowDown");
  await eventually(
    () => app.locator(".cell[aria-pressed=true]").getAttribute("aria-label"),
    /10 people.*15 pages.*: has a rule, at risk, 1 finding/,
  );
});

test("the map of twelve variables is a slice, and any of them can be put on it", async (t) => {
  const { app } = await open(t, "/node/many", { files: { "wiki/many.md": MANY_VARIABLES } });
  assert.equal(await app.locator("button.cell[data-cover=none]").count(), 27);
  await click(app, "V11: low");
  await eventually(() => app.locator("button.cell[data-cover=rule]").count(), 9);
  await click(app, /V11: high.*has a rule/);
  await eventually(() => outcomes(app), ["Grave"]);
});

test("a finding is saved with its settings, restores them, and leaves no trace when retracted", async (t) => {
  const { app, page, read } = await open(t, "/node/on-call-load?rota_size=6+people&weekly_pages=15+pages");
  const before = read(NODE);
  await app.getByRole("textbox", { name: "Finding" }).fill("Six is not enough.");
  await click(app, "Save finding");
  await eventually(() => app.getByRole("tab", { name: "Findings" }).textContent(), "Findings 3");
  const added =
    / {2}- date: "\d{4}-\d\d-\d\d"\n {4}text: Six is not enough.\n {4}settings: {coverage: One site, rota_size: "6 people", weekly_pages: "15 pages"}\n/;
  assert.match(read(NODE), added);
  assert.equal(read(NODE).replace(added, ""), before);
  assert.match(read("wiki/log.md"), /finding \| ID: on-call-load \| Title: On-call load\n$/);

  await app.getByRole("slider", { name: "Rota size" }).press("Home");
  await click(app, "Findings", "tab");
  await click(app, "Set the sliders to");
  await eventually(() => sliders(app), ["6 people", "15 pages", "One site"]);
  await click(app, "Distill findings into rules");
  await eventually(() => clipboard(page), /on-call-load.*record_rule/s);

  await click(app, "Retract");
  await click(app, "Retract this finding");
  await eventually(() => read(NODE), before);
});

test("a rule changes the outcomes until it is retracted", async (t) => {
  const { app, read } = await open(t, "/node/on-call-load?rota_size=10+people&coverage=Follow+the+sun");
  const before = read(NODE);
  await click(app, "Rules", "tab");
  await click(app, "Add a rule");
  await app.getByRole("combobox", { name: "Weekly pages" }).selectOption("Any");
  await app.getByLabel("Rota health: value").fill("Ample");
  await app.getByLabel("Rota health: status").selectOption("Good");
  await app.getByLabel("Why").fill("Five a site.");
  await click(app, "Save rule");
  await eventually(() => outcomes(app), ["None", "Under 8 hours a week", "Ample"]);
  const rule = `  - when: {coverage: Follow the sun, rota_size: "10 people"}
    outcomes:
      broken_nights: {value: None, status: success}
      interrupt_time: {value: Under 8 hours a week, status: success}
      rota_health: {value: Ample, status: success}
    note: Five a site.
`;
  assert.equal(read(NODE), before.replace("findings:\n", `${rule}findings:\n`));

  await app.getByRole("listitem").filter({ hasText: "In effect" }).getByRole("button", { name: "Retract" }).click();
  await click(app, "Retract this rule");
  await eventually(() => read(NODE), before);
});

test("a link joins the graph, and a refused one says why", async (t) => {
  const { app, read } = await open(t, "/node/on-call-load");
  const before = read(NODE);
  await click(app, "Links", "tab");
  await click(app, "Add a link");
  await app.getByLabel("To page").fill("on-call-load");
  await click(app, "Save link");
  await eventually(() => app.getByRole("alert").textContent(), /is the node itself/);

  await app.getByLabel("Relation", { exact: true }).fill("refines");
  await app.getByLabel("To page").fill("reversible-decisions");
  await app.getByLabel("To page").press("Enter");
  await app.getByRole("figure").getByRole("link", { name: "Refines Reversible decisions" }).waitFor();
  assert.equal(read(NODE), before.replace("\n---\n", "\n  - type: refines\n    id: reversible-decisions\n---\n"));

  await app.getByRole("list", { name: "Relations" }).getByRole("button", { name: "Retract" }).last().click();
  await click(app, "Retract this link");
  await eventually(() => read(NODE), before);
});

test("a gap hands its prompt over, and the timeline folds a batch", async (t) => {
  const { app, page, read, write } = await open(t, "/");
  await app.getByLabel("Kind of gap").selectOption("dangling-relation");
  await eventually(() => app.locator(".gap").count(), 1);
  await app.locator(".gap summary").click();
  await click(app, "Ask assistant");
  await eventually(() => clipboard(page), /blameless-postmortems.*ingest_document/);
  await page.getByRole("button", { name: "Messages" }).click();
  await eventually(() => page.locator("#messages details[open]").textContent(), /ui\/message.*blameless-postmortems/s);

  const batch = Array.from({ length: 500 }, (_, index) => `## [2030-01-01] ingest | ID: n${index} | Title: Note\n`);
  write("wiki/log.md", read("wiki/log.md") + batch.join(""));
  await eventually(() => app.locator(".timeline li").first().innerText(), /^500 pages\sAdded\s/);
});

test("dropped files are ingested, and a conflict waits for a choice", async (t) => {
  const { app, read, write } = await open(t, "/");
  write(NODE, `${read(NODE)}\nEdited by hand.\n`);
  const source = "# Café hours\n\nWe open at nine.\n";
  await drop(app, { "cafe.md": source, "on-call-load.md": "# On-call load\n\nRewritten.\n", "song.mp3": "noise" });
  await eventually(() => app.locator(".upload .chip").allTextContents(), ["Created", "Conflict", "Skipped"]);
  assert.equal(read("raw/cafe.md"), source);
  assert.match(read(NODE), /Edited by hand/);

  await click(app, "Use this file's text");
  await eventually(() => app.locator(".upload .chip").allTextContents(), ["Created", "Updated", "Skipped"]);
  assert.match(read(NODE), /findings:.*\n---\n# On-call load\n\nRewritten.\n$/s);
  await click(app, "Open page");
  await eventually(() => title(app), "Café hours");
});

test("a dropped sheet and archive go through their importers", async (t) => {
  const { app, read } = await open(t, "/");
  const folder = mkdtempSync(join(tmpdir(), "okfwiki-zip"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const name of ["one.md", "two.txt", "song.mp3"]) writeFileSync(join(folder, name), `About ${name}\n`);
  const git = (...words: string[]) => execFileSync("git", ["-C", folder, ...words]);
  git("init", "--quiet");
  git("add", ".");
  const archive = git("archive", "--format=zip", git("write-tree").toString().trim());
  await drop(app, { "Rota.CSV": "Week;Person\n1;Ann\n", "export.zip": [...archive] });
  await eventually(() => app.locator(".upload .chip").allTextContents(), ["Created", "Created"]);
  await app.getByText("2 created, 1 skipped").waitFor();
  assert.match(read("wiki/Rota.md"), /\| 1 \| Ann \|/);
});

test("an empty wiki takes its first document from the file picker", async (t) => {
  const { app, page } = await open(t, "/", { isEmpty: true });
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), click(app, "Choose documents")]);
  await picker.setFiles({ name: "first.md", mimeType: "text/markdown", buffer: Buffer.from("# First\n\nWords.\n") });
  await eventually(() => app.locator(".sidebar .row").allTextContents(), ["First"]);
});

test("a read-only wiki offers no write", async (t) => {
  const { app } = await open(t, "/node/on-call-load", { flags: ["--read-only"] });
  await app.getByText("Read-only").waitFor();
  assert.equal(await app.getByRole("button", { name: /Save|Retract|Add|Distill/, includeHidden: true }).count(), 0);
  assert.equal((await sliders(app)).length, 3);
});
