import { go } from "../navigation.ts";
import type { Ingested } from "../types.ts";
import { Button } from "../ui/Controls.tsx";
import { Diff } from "../ui/Diff.tsx";
import { Diagnostics, Refusal } from "../ui/Feedback.tsx";
import { Dialog } from "../ui/Overlays.tsx";
import { count, labelOf } from "../words.ts";
import { send, type Upload, uploads } from "./queue.ts";

const TONES: Record<string, string> = { created: "success", updated: "success", conflict: "warning", failed: "danger" };

export function Uploads() {
  if (uploads.value.length === 0) return null;
  return (
    <Dialog title="Adding documents" onClose={close}>
      <ul class="uploads" aria-live="polite">
        {uploads.value.map((upload, index) => (
          <UploadRow key={index} upload={upload} />
        ))}
      </ul>
    </Dialog>
  );
}

function close(): void {
  uploads.value = [];
}

function UploadRow({ upload }: { upload: Upload }) {
  const { result, error } = upload.outcome.value;
  const status = result?.status ?? (error ? "failed" : "working…");

  function open(): void {
    close();
    go({ node: result?.id });
  }

  return (
    <li>
      <div class="upload">
        <strong>{upload.file.name}</strong>
        {["created", "updated", "unchanged"].includes(status) && (
          <Button kind="quiet" onClick={open}>
            Open page
          </Button>
        )}
        <span class="chip" data-status={TONES[status]}>
          {labelOf(status)}
        </span>
      </div>
      <Refusal error={error} />
      {result?.parts && <Parts parts={result.parts} />}
      {result?.status === "conflict" && <Conflict upload={upload} result={result} />}
      {result && !result.parts && result.diagnostics.length > 0 && (
        <details open={TONES[status] === "danger" || status === "skipped"}>
          <summary>{count(result.diagnostics.length, "note")} from ingest</summary>
          <Diagnostics diagnostics={result.diagnostics} />
        </details>
      )}
    </li>
  );
}

/** What became of each document in an archive. */
function Parts({ parts }: { parts: NonNullable<Ingested["parts"]> }) {
  const counts = Object.entries(parts.counts).filter(([, n]) => n > 0);
  const diagnostics = parts.documents.flatMap((part) => part.diagnostics);
  return (
    <>
      <p>{counts.map(([status, n]) => `${n} ${status}`).join(", ")}</p>
      {diagnostics.length > 0 && <Diagnostics diagnostics={diagnostics} />}
    </>
  );
}

function Conflict({ upload, result }: { upload: Upload; result: Ingested }) {
  return (
    <>
      <p>The wiki has its own text for this page, so nothing was written. Which should it keep?</p>
      {result.diff && <Diff text={result.diff} />}
      <div class="actions">
        <Button onClick={() => send(upload, { on_conflict: "keep" })}>Keep the wiki's text</Button>
        <Button onClick={() => send(upload, { on_conflict: "overwrite" })}>Use this file's text</Button>
        {result.free_id && <Button onClick={() => send(upload, { id: result.free_id })}>Add as another page</Button>}
      </div>
    </>
  );
}
