// Views of the data: asked for, drawn, pinned and unpinned.
import assert from "node:assert/strict";
import { test } from "node:test";
import { click, eventually, open, title } from "./harness.ts";

const SALES = "date,region,rep,revenue ($)\n2026-01-05,North,Ann,1000\n2026-01-20,<b>South</b>,Bo,40\n2026-03-02,North,Ann,10.5\n";
const files = { "data/sales.csv": SALES };

test("a sentence becomes a chart with a tooltip, a table and an address", async (t) => {
  const { app, page } = await open(t, "/", { files });
  await app.getByRole("textbox", { name: "Ask the data" }).fill("revenue per month");
  await click(app, "Build view");
  const canvas = app.getByRole("img", { name: /Total revenue by month/ });
  const picture = () => canvas.evaluate((drawn: HTMLCanvasElement) => drawn.toDataURL());
  await eventually(async () => (await picture()).length > 5000, true);
  const plain = await picture();
  await canvas.hover({ position: { x: 90, y: 100 } });
  await eventually(async () => (await picture()) !== plain, true);

  await page.reload();
  await click(app, "Show table");
  assert.deepEqual(await app.locator(".view td").allTextContents(), ["Jan 2026", "1,040", "Feb 2026", "–", "Mar 2026", "10.5"]);
  await page.goBack();
  await eventually(() => title(app), "handbook");
});

test("a question is answered by a click, and the view is pinned, kept fresh, noted and unpinned", async (t) => {
  const { app, read, write } = await open(t, "/?ask=total+revenu", { files });
  await app.locator(".choices button").first().click();
  await eventually(() => app.locator(".stats dd").textContent(), "$1,050.5");
  await app.getByRole("combobox", { name: "Page to pin it to" }).fill("error-budgets");
  await click(app, /^Pin$/);
  await eventually(() => title(app), /Error budgets/);

  write("data/sales.csv", `${SALES}2026-03-03,North,Ann,9.5\n`);
  await eventually(() => app.locator(".stats dd").textContent(), "$1,060");
  await app.getByRole("textbox", { name: /What you notice in Total revenue/ }).fill("January carries it.");
  await app.locator(".view").getByRole("button", { name: "Save finding" }).click();
  await eventually(() => read("wiki/error-budgets.md"), /view: Total revenue/);

  await app.locator(".view").getByRole("button", { name: "Retract" }).click();
  await click(app, "Retract this view");
  await eventually(() => app.locator(".view").count(), 0);
});

test("a flow shows the data's words as text", async (t) => {
  const spec = JSON.stringify({ table: "sales", chart_type: "flow", group_by: ["rep", "region"] });
  const { app } = await open(t, `/?${new URLSearchParams({ spec })}`, { files });
  await eventually(() => app.locator(".flow text").allTextContents(), ["Ann", "North", "Bo", "<b>South</b>"]);
  assert.equal(await app.locator(".flow polyline").count(), 2);
});
