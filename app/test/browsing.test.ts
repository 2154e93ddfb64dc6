// Reading and moving about in the reference host.
import assert from "node:assert/strict";
import { test } from "node:test";
import { click, eventually, open, sliders, title } from "./harness.ts";
import { DRAWING, SAMPLER } from "./pages.ts";

const files = { "wiki/odd corner/sampler.md": SAMPLER, "wiki/odd corner/drawing.svg": DRAWING };
const SAMPLER_PATH = "/node/odd%20corner/sampler";

test("a page has its code, images and links of every kind", async (t) => {
  const { app, page } = await open(t, SAMPLER_PATH, { files });
  assert.deepEqual(await app.locator("h1").allTextContents(), ["Sampler"]);
  assert.equal(await app.locator(".hl-number").textContent(), "42");
  await eventually(() => app.getByAltText("A large drawing").evaluate((image: HTMLImageElement) => image.naturalWidth), 120);

  await click(app, "Ghost", "link");
  await app.getByText("“Ghost” is not written yet.").waitFor();
  await page.context().route("https://example.com/**", (route) => route.fulfill({ body: "away" }));
  const [tab] = await Promise.all([page.context().waitForEvent("page"), click(app, "example.com", "link")]);
  await eventually(() => tab.url(), "https://example.com/away");
  await tab.close();

  await click(app, "the fates of alerts", "link");
  await eventually(() => app.locator(":focus").textContent(), "Cut pages before you add people");
  assert.ok(((await app.locator(":focus").boundingBox())?.y ?? 0) < 100);
  assert.doesNotMatch(await app.locator(".prose").innerText(), /<script>/);
  await app.getByRole("navigation", { name: "Linked from" }).getByRole("link", { name: "Sampler" }).click();
  await eventually(() => new URL(page.url()).pathname, SAMPLER_PATH);
});

test("a page that comes in several answers is shown whole", async (t) => {
  const long = Array.from({ length: 3000 }, (_, index) => `Paragraph ${index}. ${"More words. ".repeat(10)}`).join("\n\n");
  const { app } = await open(t, "/node/long", { files: { "wiki/long.md": long } });
  await eventually(() => app.locator(".prose p").count(), 3000);
});

test("back and forward return to the node, its sliders and its place", async (t) => {
  const { app, page } = await open(t, "/");
  await click(app, "On-call load", "link");
  await app.getByRole("slider", { name: "Rota size" }).press("End");
  await eventually(() => page.url(), /\/node\/on-call-load\?rota_size=10\+people/);
  const link = app.locator(".prose").getByRole("link", { name: "error budget" });
  await link.scrollIntoViewIfNeeded();
  const scrollTop = () => app.locator("main").evaluate((main) => main.scrollTop);
  const left = await scrollTop();
  await link.click();
  await eventually(() => page.title(), "Error budgets");
  assert.equal(await scrollTop(), 0);

  await page.evaluate(() => history.back());
  await eventually(() => title(app), "On-call load");
  assert.deepEqual([await scrollTop(), (await sliders(app))[0]], [left, "10 people"]);
  await page.evaluate(() => history.back());
  await eventually(() => title(app), "handbook");
  await page.evaluate(() => history.go(2));
  await eventually(() => title(app), "Error budgets");
  await page.reload();
  await eventually(() => title(app), "Error budgets");
});

test("a change on disk shows, and leaves the scroll, the sliders and half-typed text", async (t) => {
  const { app, page, read, write } = await open(t, "/node/on-call-load");
  await app.getByRole("slider", { name: "Rota size" }).press("End");
  await app.getByRole("textbox", { name: "Finding" }).fill("Half a tho");
  await app.locator("main").evaluate((main) => main.scrollTo(0, 300));

  write("wiki/on-call-load.md", read("wiki/on-call-load.md").replace("A rota is healthy", "A rota is sound"));
  write("wiki/arrival.md", "# Arrival\n");
  await app.getByText("A rota is sound").waitFor();
  await app.getByRole("link", { name: "Arrival" }).waitFor();
  assert.equal(await app.locator("main").evaluate((main) => main.scrollTop), 300);
  assert.equal((await sliders(app))[0], "10 people");
  await page.keyboard.type("ught");
  assert.equal(await app.getByRole("textbox", { name: "Finding" }).inputValue(), "Half a thought");

  write("DESIGN.md", '---\nname: Plum\ncolors:\n  primary: "#701a75"\n---\n');
  await eventually(() => app.locator(".mark").evaluate((mark) => getComputedStyle(mark).backgroundColor), "rgb(112, 26, 117)");
});

test("search finds a half-typed word, from the keyboard alone", async (t) => {
  const { app, page } = await open(t, "/", { browser: { viewport: { width: 360, height: 740 } } });
  await page.keyboard.press("/");
  await app.locator("input:focus").waitFor();
  await page.keyboard.type("reversi");
  await eventually(() => app.locator(".result strong").first().textContent(), "Reversible decisions");
  await page.keyboard.press("Enter");
  await eventually(() => title(app), "Reversible decisions");
  assert.equal(await app.getByRole("searchbox").isVisible(), false);
});

test("the sidebar loads a folder when it is opened, a page at a time", async (t) => {
  const notes = Object.fromEntries(Array.from({ length: 250 }, (_, index) => [`wiki/notes/n${index}.md`, "---\ntype: note\n---\nText.\n"]));
  const { app } = await open(t, "/", { files: notes });
  const links = () => app.locator(".listing a").count();
  await eventually(links, 9);
  await click(app, "notes 250");
  await eventually(links, 209);
  await click(app, "Show more");
  await eventually(links, 259);
  await click(app, "Types");
  await click(app, "Concept 1");
  await eventually(links, 1);
});

test("an address with no node says so, and shows the node once there is one", async (t) => {
  const { app, write } = await open(t, "/node/later");
  assert.match(await app.getByRole("alert").innerText(), /did not open.*later/s);
  write("wiki/later.md", "# Later\n");
  await eventually(() => title(app), "Later");
});
