// Every view, in both themes: axe finds nothing serious, and nothing is wider than the screen.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import type { Locator } from "playwright-core";
import { click, drop, open, start } from "./harness.ts";
import { MANY_VARIABLES, SAMPLER } from "./pages.ts";
import { addToken, pushRivalEdit, rewrite, saveButton, signIn, withRemote } from "./team.ts";

async function audit(root: Locator, view: string): Promise<void> {
  const problems = await root.evaluate(async (html, source) => {
    if (!("axe" in window)) html.append(Object.assign(document.createElement("script"), { textContent: source }));
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({ iframes: false, resultTypes: ["violations"] });
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    const tooWide = [html, ...html.querySelectorAll("main")].filter((box) => box.scrollWidth > box.clientWidth);
    return [
      ...serious.flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`)),
      ...tooWide.map((box) => `${box.tagName} is too wide`),
    ];
  }, axe.source);
  assert.deepEqual(problems, [], `${view}: ${problems.join("\n")}`);
}

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
] as const) {
  const browser = { colorScheme, viewport: { width, height: 860 } };

  test(`${colorScheme} at ${width} px`, async (t) => {
    const files = { "wiki/sampler.md": SAMPLER, "wiki/many.md": MANY_VARIABLES };
    const { app, page } = await open(t, "/", { files, browser });
    const root = app.locator("html");
    await app.locator(".gap summary").first().click();
    await audit(root, "home");
    await page.keyboard.press("/");
    await app.getByRole("searchbox").fill("pager");
    await app.locator(".result").first().waitFor();
    await audit(root, "search");

    await click(app, /^On-call load.+/, "link");
    await audit(app.frameLocator("iframe").locator("html:has(.rota)"), "widget");
    await audit(root, "node");
    await click(app, "Findings", "tab");
    await audit(root, "findings");
    for (const noun of ["rule", "link"]) {
      await click(app, `${noun}s`, "tab");
      await click(app, `Add a ${noun}`);
      await audit(root, `${noun}s`);
    }
    await drop(app, { "new.md": "# New\n", "song.mp3": "noise" });
    await app.getByText("Skipped").waitFor();
    await audit(root, "uploads");

    for (const ask of ["number of nodes by type", "list the nodes", "number of nodez"]) {
      await page.goto(`/?${new URLSearchParams({ ask })}`);
      await app.locator(".view").waitFor();
      await audit(root, ask);
    }
    for (const id of ["sampler", "many", "absent"]) {
      await page.goto(`/node/${id}`);
      await app.locator("main h1, main [role=alert]").waitFor();
      await audit(root, id);
    }
    await page.getByRole("button", { name: "Messages" }).click();
    await audit(page.locator("html"), "host");
  });

  test(`a team's views, ${colorScheme} at ${width} px`, async (t) => {
    const session = await open(t, "/node/on-call-load", { prepare: withRemote, browser });
    const { app } = session;
    pushRivalEdit(session);
    rewrite(session, "Ours");
    await click(app, "History", "tab");
    await app.getByText("Difference in the text").click();
    await audit(app.locator("html"), "history");
    await saveButton(app, /changed file/).click();
    await app.locator(".files li").first().waitFor();
    await audit(app.locator("html"), "save");
    await app.getByRole("dialog").getByRole("button", { name: "Save" }).click();
    await app.getByText("1 commit waiting").waitFor();
    await audit(app.locator("html"), "conflict");
  });

  test(`signing in, ${colorScheme} at ${width} px`, async (t) => {
    let token = "";
    const { app, page } = await start(t, { prepare: (run) => (token = addToken(run, "ada")), browser });
    await page.goto("/");
    await signIn(page, "wrong");
    await page.getByText("That token is wrong").waitFor();
    await audit(page.locator("html"), "sign-in");
    await signIn(page, token);
    await app.locator("main h1").waitFor();
    await audit(page.locator("html"), "signed-in");
  });
}
