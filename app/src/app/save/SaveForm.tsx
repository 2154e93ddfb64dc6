import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { usePages } from "../hooks.ts";
import { getPending } from "../tools.ts";
import type { Pending, Saved } from "../types.ts";
import { Button, More, onEnter } from "../ui/Controls.tsx";
import { Failure, Refusal, Skeleton } from "../ui/Feedback.tsx";
import { count, labelOf } from "../words.ts";

const TONES: Record<string, string> = { added: "success", deleted: "danger" };

/** The last save: on its way, refused, or with commits that stayed local. */
export type Attempt = { isBusy?: boolean; refusal?: string; stranded?: Saved };

type Props = Attempt & { message: string; onMessage: (text: string) => void; onListed: (pending: Pending) => void; onSave: () => void };

export function SaveForm({ isBusy, refusal, stranded, message, onMessage, onListed, onSave }: Props) {
  const { data: pages, error, more } = usePages("", getPending);
  const pending = pages?.[0];
  useEffect(() => pending && onListed(pending), [pending]);
  const isOnlyPush = pending?.pending_count === 0 && pending.unpushed_commits > 0;
  const canSave = !isBusy && Boolean(pending?.pending_count || pending?.unpushed_commits);

  return (
    <div class="save">
      {stranded && <Stranded {...stranded} />}
      {error && <Failure title="The changes could not be listed" error={error} />}
      {pages ? <Unsaved pages={pages} /> : !error && <Skeleton lines={3} />}
      <More onClick={more} />
      <div class="save-foot">
        <input
          class="field"
          aria-label="Message"
          placeholder="What changed? (optional)"
          value={message}
          onInput={(event) => onMessage(event.currentTarget.value)}
          onKeyDown={onEnter(() => canSave && onSave())}
        />
        <Button kind="primary" disabled={!canSave} onClick={onSave}>
          {isBusy ? "Saving…" : isOnlyPush ? "Push" : "Save"}
        </Button>
      </div>
      <Refusal error={refusal} />
    </div>
  );
}

function Unsaved({ pages }: { pages: [Pending, ...Pending[]] }) {
  const { pending_count: files, unpushed_commits: commits } = pages[0];
  const changes = pages.flatMap((page) => page.changes);
  const heldBack = pages.flatMap((page) => page.held_back ?? []);
  return (
    <>
      <Files title={files ? count(files, "changed file") : "No files to commit"}>
        {changes.map(({ status, path }) => (
          <li key={path}>
            <code>{path}</code>
            <span class="chip" data-status={TONES[status]}>
              {labelOf(status)}
            </span>
          </li>
        ))}
      </Files>
      {heldBack.length > 0 && (
        <Files
          title="Held back"
          note="These sources may hold secrets: an ingest stage withheld them or has yet to see them. Save leaves them out."
        >
          {heldBack.map((path) => (
            <li key={path}>
              <code>{path}</code>
            </li>
          ))}
        </Files>
      )}
      {commits > 0 && <p>{count(commits, "commit")} waiting to be pushed.</p>}
    </>
  );
}

function Files({ title, note, children }: { title: string; note?: string; children: ComponentChildren }) {
  return (
    <section>
      <h3>{title}</h3>
      {note && <p class="record-note">{note}</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <ul class="files" aria-label={title} tabIndex={0}>
        {children}
      </ul>
    </section>
  );
}

function Stranded({ conflicts, error }: Saved) {
  return (
    <div class="banner" data-status="warning" role="alert">
      {conflicts ? (
        <div>
          <strong>Not pushed: someone else's changes conflict with these</strong>
          <ul class="diagnostics">
            {conflicts.map((path) => (
              <li key={path}>
                <code>{path}</code>
              </li>
            ))}
          </ul>
          <p>
            Your work is safe in a local commit. Run <code>git pull --rebase</code> in the wiki's folder, settle the conflict, and save
            again.
          </p>
        </div>
      ) : (
        <div>
          <strong>The push failed</strong>
          <p class="record-note">{error}</p>
          <p>Your work is safe in a local commit, which goes out with the next save.</p>
        </div>
      )}
    </div>
  );
}
