// Bundles the app and the reference host, each into one HTML file in dist/.
// With --check, it writes nothing and fails if dist/ is out of date.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const MAX_BYTES = 600_000;
const root = join(import.meta.dirname, "..");
const bundledPackages = new Set<string>();

async function bundle(entry: string): Promise<string> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: ["chrome123", "firefox128", "safari18"],
    // The official transport logs every message, which keeps each page's text alive in the console.
    pure: ["console.debug"],
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0];
    if (folder) bundledPackages.add(folder);
  }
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

function licences(folder: string): string {
  const files = readdirSync(join(root, folder)).filter((name) => /^(licen[cs]e|notice)/i.test(name));
  if (files.length === 0) throw new Error(`${folder} is bundled, and has no licence file`);
  const texts = files.sort().map((name) => readFileSync(join(root, folder, name), "utf8").trim());
  return `== ${folder.replace(/^.*node_modules\//, "")}\n\n${texts.join("\n\n")}\n`;
}

function emit(name: string, text: string): void {
  const file = join(root, "dist", name);
  const bytes = Buffer.byteLength(text);
  if (bytes > MAX_BYTES) throw new Error(`${file} would have ${bytes} bytes, and the limit is ${MAX_BYTES}`);
  if (!process.argv.includes("--check")) writeFileSync(file, text);
  else if (readFileSync(file, "utf8") !== text) throw new Error(`${file} is out of date: run \`npm run build\``);
  console.log(`dist/${name}: ${bytes} bytes`);
}

for (const name of ["app", "host"]) emit(`${name}.html`, await page(name));
emit("LICENCES.txt", [...bundledPackages].sort().map(licences).join("\n"));
