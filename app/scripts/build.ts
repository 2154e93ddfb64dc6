// Bundles the app and the reference host, each into one HTML file in dist/.
// With --check, it writes nothing and fails if dist/ is out of date.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const MAX_BYTES = 600_000;
const root = join(import.meta.dirname, "..");

async function bundle(entry: string): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome123", "firefox128", "safari18"],
    // The official transport logs every message, which keeps each page's text alive in the console.
    pure: ["console.debug"],
  });
  return outputFiles.map((file) => file.text).join("");
}

async function page(name: string): Promise<string> {
  const [style, script] = await Promise.all([bundle(`src/${name}/main.css`), bundle(`src/${name}/main.tsx`)]);
  // esbuild escapes "</script". A comment's opening would also change where the element ends.
  const inlined = script.replaceAll("<!--", "\\x3c!--");
  return readFileSync(join(root, "src", name, "index.html"), "utf8")
    .replace("<!-- style -->", () => `<style>${style}</style>`)
    .replace("<!-- script -->", () => `<script type="module">${inlined}</script>`);
}

for (const name of ["app", "host"]) {
  const html = await page(name);
  const file = join(root, "dist", `${name}.html`);
  const bytes = Buffer.byteLength(html);
  if (bytes > MAX_BYTES) throw new Error(`${file} would have ${bytes} bytes, and the limit is ${MAX_BYTES}`);
  if (!process.argv.includes("--check")) writeFileSync(file, html);
  else if (readFileSync(file, "utf8") !== html) throw new Error(`${file} is out of date: run \`npm run build\``);
  console.log(`dist/${name}.html: ${bytes} bytes`);
}
