import type { ComponentChildren } from "preact";
import { refresh } from "../tools.ts";
import type { Diagnostic } from "../types.ts";
import { Button } from "./Controls.tsx";

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Skeleton({ lines }: { lines: number }) {
  return (
    <div class="skeleton" role="status" aria-label="Loading">
      {Array.from({ length: lines }, (_, line) => (
        <span key={line} />
      ))}
    </div>
  );
}

/** A read that failed. */
export function Failure({ title, error }: { title: string; error: string }) {
  return (
    <div class="banner" data-status="danger" role="alert">
      <div>
        <strong>{title}</strong>
        <p>{error}</p>
      </div>
      <Button onClick={refresh}>Try again</Button>
    </div>
  );
}

/** A write that was refused. */
export function Refusal({ error }: { error?: string }) {
  if (!error) return null;
  return (
    <p class="refusal" role="alert">
      {error}
    </p>
  );
}

export function Diagnostics({ diagnostics }: { diagnostics: Diagnostic[] }) {
  return (
    <ul class="diagnostics">
      {diagnostics.map(({ path, line, message, remedy }, index) => (
        <li key={index}>
          {path && <code>{line ? `${path}:${line}` : path}</code>} {remedy ? `${message}; ${remedy}` : message}
        </li>
      ))}
    </ul>
  );
}

export function Problems({ title, diagnostics }: { title: string; diagnostics?: Diagnostic[] }) {
  if (!diagnostics?.length) return null;
  return (
    <details class="banner" data-status="warning" open={diagnostics.length === 1}>
      <summary>{title}</summary>
      <Diagnostics diagnostics={diagnostics} />
    </details>
  );
}
