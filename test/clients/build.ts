// Builds the binary once for all test files, which find it through OKFWIKI_BINARY.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

let folder: string;

export function globalSetup(): void {
  folder = mkdtempSync(join(tmpdir(), "okfwiki-clients-"));
  const binary = join(folder, "okfwiki.exe"); // Windows needs the extension, and no other system minds it
  execFileSync("go", ["build", "-o", binary, "./cmd/okfwiki"], { cwd: join(import.meta.dirname, "../.."), stdio: "inherit" });
  process.env.OKFWIKI_BINARY = binary;
}

export function globalTeardown(): void {
  rmSync(folder, { recursive: true, force: true });
}
