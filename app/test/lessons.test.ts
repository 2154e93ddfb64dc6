// A lesson works with its course's assets, and is kept away from the server.
import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { eventually, start } from "./harness.ts";

const lesson = `<!doctype html><html lang="en"><title>Slices</title><link rel="stylesheet" href="../assets/course.css">
<script src="../assets/quiz.js" defer></script><script src="../assets/recall.js" defer></script>
<main><h1>Slices share memory</h1><aside>See the <a href="../reference/terms.html">terms</a>.</aside>
<div class="quiz"><p>What does <code>b := a[:2]</code> copy?</p>
<button data-why="They stay where they are.">The elements</button><button data-correct>The header</button></div>
<div class="recall"><p>When does append allocate?</p><div class="answer">When the capacity runs out.</div></div></main>`;

async function openLesson(t: TestContext) {
  const { page, origin } = await start(t, {
    isEmpty: true,
    files: { "05-projects/go/README.md": "# Go\n", "05-projects/go/teach/reference/terms.html": "<h1>Terms</h1>" },
  });
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", origin)));
  await client.callTool({ name: "write_teach_file", arguments: { project: "go", path: "lessons/0001-slices.html", content: lesson } });
  const { structuredContent } = await client.callTool({ name: "list_lessons", arguments: { project: "go" } });
  await client.close();
  await page.goto((structuredContent as { lessons: [{ url: string }] }).lessons[0].url);
  return page;
}

test("a lesson has its style, quiz, recall marking and links", async (t) => {
  const page = await openLesson(t);
  const press = (name: string) => page.getByRole("button", { name }).click();
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(await paper(), "rgb(253, 252, 249)");
  await page.emulateMedia({ colorScheme: "dark" });
  await eventually(paper, "rgb(23, 25, 28)");

  await press("The elements");
  assert.equal(await page.locator(".quiz [role=status]").textContent(), "Not quite. They stay where they are.");
  await press("The header");
  assert.equal(await page.locator(".quiz [role=status]").textContent(), "Right.");

  assert.equal(await page.locator(".answer").isVisible(), false);
  await press("Show the answer");
  await press("I missed it");
  await page.getByText("recalled 0 of 1. Missed: When does append allocate?").waitFor();
  await page.getByRole("link", { name: "terms" }).click();
  await page.getByRole("heading", { name: "Terms" }).waitFor();
});

test("a lesson has no origin, no storage and no way to call a tool", async (t) => {
  const page = await openLesson(t);
  const answered: string[] = [];
  page.on("response", (response) => answered.push(response.url()));
  assert.equal(await page.evaluate(() => window.origin), "null");
  await assert.rejects(
    page.evaluate(() => localStorage.length),
    /sandboxed/,
  );
  await assert.rejects(
    page.evaluate(() => fetch("/mcp", { method: "POST", mode: "no-cors", body: "{}" })),
    /Failed to fetch/,
  );
  assert.deepEqual(answered, []);
});
