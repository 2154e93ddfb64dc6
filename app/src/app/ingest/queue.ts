// Files on their way to ingest_document, one at a time.
import { type Signal, signal } from "@preact/signals";
import { ingest } from "../tools.ts";
import type { Ingested } from "../types.ts";
import { messageOf } from "../words.ts";

/** The server's limit, checked here too so that a huge file is never read into memory. */
const MAX_MEGABYTES = 10;

export type Upload = { file: File; outcome: Signal<{ result?: Ingested; error?: string }> };
export type Resolution = { on_conflict?: "overwrite" | "keep"; id?: string };

export const uploads = signal<Upload[]>([]);

let lastInLine = Promise.resolve();

export function addFiles(files: Iterable<File>): void {
  const added = Array.from(files, (file): Upload => ({ file, outcome: signal({}) }));
  uploads.value = [...uploads.value, ...added];
  for (const upload of added) send(upload);
}

export function chooseFiles(): void {
  const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  picker.addEventListener("change", () => addFiles(picker.files ?? []));
  picker.click();
}

export function send({ file, outcome }: Upload, resolution?: Resolution): void {
  outcome.value = {};
  lastInLine = lastInLine.then(async () => {
    try {
      outcome.value = { result: await ingest({ filename: file.name, base64: await base64Of(file), ...resolution }) };
    } catch (error) {
      outcome.value = { error: messageOf(error) };
    }
  });
}

function base64Of(file: File): Promise<string> {
  if (file.size > MAX_MEGABYTES << 20) throw new Error(`It is over ${MAX_MEGABYTES} MB. Put it in raw/ and run okfwiki ingest.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error("It could not be read. If it is a folder, put it in raw/ and run okfwiki ingest."));
    reader.readAsDataURL(file);
  });
}
