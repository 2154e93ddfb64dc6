import type { ComponentChildren } from "preact";
import { askAssistant } from "../host.ts";
import { go } from "../navigation.ts";
import { Icon, type IconName } from "./Icon.tsx";

type ButtonProps = { kind?: "primary" | "quiet"; icon?: IconName; disabled?: boolean; onClick: () => void; children: ComponentChildren };

/** aria-disabled, unlike disabled, lets a button keep the focus while its write is on the way. */
export function Button({ kind, icon, disabled, onClick, children }: ButtonProps) {
  return (
    <button type="button" class={`button ${kind ?? ""}`} aria-disabled={disabled} onClick={() => disabled || onClick()}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton(props: { icon: IconName; label: string; class?: string; onClick: () => void }) {
  return (
    <button type="button" class={`icon-button ${props.class ?? ""}`} aria-label={props.label} title={props.label} onClick={props.onClick}>
      <Icon name={props.icon} />
    </button>
  );
}

export function AskButton({ prompt, children = "Ask assistant" }: { prompt: string; children?: string }) {
  return (
    <Button icon="ask" onClick={() => askAssistant(prompt)}>
      {children}
    </Button>
  );
}

type LinkProps = { id?: string; anchor?: string; class?: string; isCurrent?: boolean; children: ComponentChildren };

/** A link to a node or, without an id, to the home view. The frame itself must never navigate. */
export function NodeLink({ id, anchor, class: className, isCurrent, children }: LinkProps) {
  function follow(event: MouseEvent): void {
    event.preventDefault();
    go({ node: id, anchor });
  }
  return (
    <a href={`#/${encodeURIComponent(id ?? "")}`} class={className} aria-current={isCurrent || undefined} onClick={follow}>
      {children}
    </a>
  );
}

export function More({ onClick, children = "Show more" }: { onClick?: () => void; children?: string }) {
  if (!onClick) return null;
  return (
    <button type="button" class="more" onClick={onClick}>
      {children}
    </button>
  );
}

/** A sandbox without allow-forms never fires submit, so fields listen for the key themselves. */
export function onEnter(submit: () => void) {
  return (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    submit();
  };
}
