// Times the app on a wiki, in the reference host: npm run time -- ROOT
// It runs the okfwiki on PATH, or the one that OKFWIKI_BINARY names.
import type { Frame } from "playwright-core";
import { launchChromium, serve } from "../test/processes.ts";

const LOADS = 10;
const QUERIES = ["the", "incident", "error budget", "how do we release", "rust"];

function report(what: string, times: number[]): void {
  const sorted = times.toSorted((a, b) => a - b);
  const [median, worst] = [sorted[sorted.length >> 1], sorted.at(-1)].map((time) => time?.toFixed(0));
  console.log(`${what}: median ${median} ms, worst ${worst} ms, of ${times.length}`);
}

/** Runs in the app's frame. Notes the time of the frame after each change of the title or of the results. */
function watchPaints(): void {
  let shown = "";
  new MutationObserver(() => {
    const now = [...document.querySelectorAll("main h1, .listing > .tally, .result")].map((element) => element.textContent).join("");
    if (now === shown) return;
    shown = now;
    requestAnimationFrame(() => setTimeout(() => performance.mark("painted")));
  }).observe(document, { childList: true, characterData: true, subtree: true });
  for (const type of ["click", "input"]) {
    addEventListener(
      type,
      () => {
        performance.clearMarks();
        performance.mark("asked");
      },
      true,
    );
  }
}

/** When the frame next painted, and when it was last asked to, on a clock that all frames share. */
async function marks(frame: Frame): Promise<{ asked: number; painted: number }> {
  await frame.waitForFunction(() => performance.getEntriesByName("painted").length > 0);
  return frame.evaluate(() => {
    const at = (name: string) => performance.timeOrigin + (performance.getEntriesByName(name)[0]?.startTime ?? 0);
    return { asked: at("asked"), painted: at("painted") };
  });
}

const root = process.argv[2];
if (!root) throw new Error("name the wiki's folder: npm run time -- ROOT");
await using server = await serve(["--read-only", "--root", root]);
await using browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1280, height: 860 } });
await page.addInitScript(watchPaints);
const app = page.frameLocator("iframe");
const frame = () => page.frames()[1] as Frame;

const loads: number[] = [];
for (let round = 0; round < LOADS; round++) {
  await page.goto(server.origin);
  await app.locator("main h1").waitFor();
  loads.push((await marks(frame())).painted - (await page.evaluate(() => performance.timeOrigin)));
}

const searches: number[] = [];
const navigations: number[] = [];
async function time(times: number[], act: Promise<void>): Promise<void> {
  await act;
  const { asked, painted } = await marks(frame());
  times.push(painted - asked);
}
for (const query of QUERIES) {
  await time(searches, app.getByRole("searchbox").fill(query));
  await page.waitForTimeout(300);
  for (const result of await app.locator(".result").all()) {
    const isShowing = (await result.locator("strong").textContent()) === (await app.locator("main h1").first().textContent());
    if (!isShowing) await time(navigations, result.click());
  }
}
report("From the address to the home view", loads);
report("From a click to the page", navigations);
report("From typing to the results", searches);
