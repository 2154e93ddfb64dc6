import { useEffect, useState } from "preact/hooks";
import { notify } from "../notices.ts";
import { generation, getPending, write } from "../tools.ts";
import type { Pending, Saved } from "../types.ts";
import { Button } from "../ui/Controls.tsx";
import { Dialog } from "../ui/Overlays.tsx";
import { count, messageOf, number } from "../words.ts";
import { type Attempt, SaveForm } from "./SaveForm.tsx";

/** A write and the file events that follow it then cost one `git status`, after the page has loaded. */
const REST_MS = 300;

/** The count of what is unsaved, and the dialog behind it. A save carries on if the dialog is closed. */
export function SaveControl() {
  const [pending, setPending] = usePending();
  const [isOpen, setOpen] = useState(false);
  const [message, setMessage] = useState("");
  const [attempt, setAttempt] = useState<Attempt>({});

  async function save(): Promise<void> {
    setAttempt({ isBusy: true });
    try {
      const saved = await write<Saved>("save_changes", { message: message.trim() || undefined });
      setMessage("");
      setAttempt(saved.error ? { stranded: saved } : {});
      setOpen(Boolean(saved.error));
      if (!saved.error) notify(describeSuccess(saved));
    } catch (error) {
      setAttempt({ refusal: messageOf(error) });
      setOpen(true);
    }
  }

  function close(): void {
    setOpen(false);
    if (!attempt.isBusy) setAttempt({});
  }

  return (
    <>
      <Button icon="save" kind="quiet" onClick={() => setOpen(true)}>
        <Label pending={pending} isBusy={attempt.isBusy} />
      </Button>
      {isOpen && (
        <Dialog title="Save to git" onClose={close}>
          <SaveForm {...attempt} message={message} onMessage={setMessage} onListed={setPending} onSave={save} />
        </Dialog>
      )}
    </>
  );
}

function usePending() {
  const [pending, setPending] = useState<Pending>();
  const [returns, setReturns] = useState(0);
  // A commit made elsewhere changes none of the wiki's files, so no event tells of it.
  useEffect(() => {
    const onFocus = () => setReturns((times) => times + 1);
    addEventListener("focus", onFocus);
    return () => removeEventListener("focus", onFocus);
  }, []);
  useEffect(() => {
    let isWanted = true;
    const timer = setTimeout(async () => {
      const listed = await getPending().catch(() => undefined); // the dialog says why
      if (isWanted) setPending(listed);
    }, REST_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [generation.value, returns]);
  return [pending, setPending] as const;
}

function Label({ pending, isBusy }: { pending?: Pending; isBusy?: boolean }) {
  if (isBusy || !pending) return <span class="wide-only">{isBusy ? "Saving…" : "Save"}</span>;
  const { pending_count: files, unpushed_commits: commits, held_back: heldBack } = pending;
  if (files + commits === 0) return <span class="wide-only">{heldBack ? "Save" : "Saved"}</span>;
  return (
    <>
      <span class="wide-only">{files ? "Save" : "Push"}</span>
      <span class="chip" data-status="warning" aria-hidden="true">
        {number(files || commits)}
      </span>
      <span class="unseen">{files ? count(files, "changed file") : count(commits, "commit")}</span>
    </>
  );
}

function describeSuccess({ committed, pushed }: Saved): string {
  if (pushed) return "Saved and pushed.";
  return committed ? "Committed to git. Nothing was pushed." : "There was nothing to save.";
}
