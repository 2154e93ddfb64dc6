import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { handOver } from "../host.ts";
import { notice } from "../notices.ts";
import { IconButton } from "./Controls.tsx";

export function Dialog({ title, onClose, children }: { title: string; onClose: () => void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close(); // which hands the focus back, as removal would not
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </header>
      {children}
    </dialog>
  );
}

export function HandOver() {
  if (!handOver.value) return null;
  const { title, text } = handOver.value;
  return (
    <Dialog title={title} onClose={() => (handOver.value = undefined)}>
      <textarea class="field" aria-label={title} readOnly rows={5} value={text} onFocus={(event) => event.currentTarget.select()} />
    </Dialog>
  );
}

export function Toast() {
  const shown = notice.value;
  function act(): void {
    notice.value = undefined;
    shown?.action?.run();
  }
  return (
    <div class="toasts" role="status">
      {shown && (
        <p class="toast">
          {shown.text}
          {shown.action && (
            <button type="button" onClick={act}>
              {shown.action.label}
            </button>
          )}
        </p>
      )}
    </div>
  );
}
