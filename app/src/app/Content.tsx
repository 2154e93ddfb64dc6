import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { visit } from "./navigation.ts";

type Props = { shown?: string; isBehind: boolean; children: ComponentChildren };

/** The part that scrolls. On each visit it moves the view and the focus, as a browser does between pages. */
export function Content({ shown, isBehind, children }: Props) {
  const main = useRef<HTMLElement>(null);
  const scrolledTo = useRef(new Map<string | undefined, number>()).current;
  const arrival = visit.value;

  useLayoutEffect(() => {
    const element = main.current;
    if (isBehind || !element) return;
    const returnTo = arrival.isReturn ? scrolledTo.get(shown) : undefined;
    const target = returnTo === undefined && arrival.anchor ? document.getElementById(arrival.anchor) : null;
    if (target) reveal(target);
    else element.scrollTop = returnTo ?? 0;
    // An app that has just appeared in a chat must not take the keyboard from the reader.
    if (document.hasFocus()) (target ?? element).focus({ preventScroll: true });
  }, [arrival, isBehind]);

  return (
    <main ref={main} tabIndex={-1} aria-busy={isBehind} onScroll={(event) => scrolledTo.set(shown, event.currentTarget.scrollTop)}>
      <div class="page">{children}</div>
    </main>
  );
}

/** Scrolls the content to an element. scrollIntoView would move the chat around the app too. */
export function reveal(target: HTMLElement): void {
  for (let fold = target.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
  target.tabIndex = -1;
  const main = target.closest("main");
  main?.scrollBy(0, target.getBoundingClientRect().top - main.getBoundingClientRect().top - 20);
}
