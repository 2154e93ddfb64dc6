import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useDebounced } from "../hooks.ts";
import { go, isDrawerOpen } from "../navigation.ts";
import { search } from "../tools.ts";
import type { WikiNode } from "../types.ts";
import { IconButton, NodeLink, onEnter } from "../ui/Controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { home } from "../wiki.ts";
import { Results } from "./Results.tsx";
import { FolderTree, TypeTree } from "./Tree.tsx";

const SEARCH_DELAY_MS = 80;
const GROUPINGS = { Folders: FolderTree, Types: TypeTree };
type Grouping = keyof typeof GROUPINGS;

export function Sidebar({ current }: { current?: WikiNode }) {
  const [typed, setTyped] = useState("");
  const [grouping, setGrouping] = useState<Grouping>("Folders");
  const query = useDebounced(typed.trim(), SEARCH_DELAY_MS);
  const field = useSearchField();
  const Tree = GROUPINGS[grouping];

  return (
    <>
      <nav class="sidebar" aria-label="Wiki" onKeyDown={moveFocus}>
        <div class="brand">
          <NodeLink>
            <span class="mark" />
            <span>{home.value?.name}</span>
          </NodeLink>
          <IconButton icon="close" label="Close the sidebar" class="drawer-switch" onClick={closeDrawer} />
        </div>
        <label class="search">
          <Icon name="search" />
          <input
            ref={field}
            type="search"
            aria-label="Search the wiki"
            placeholder="Search"
            value={typed}
            onKeyDown={onEnter(() => openBest(typed.trim()))}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
          {!typed && <kbd>/</kbd>}
        </label>
        <div class="segments" hidden={query !== ""}>
          {(Object.keys(GROUPINGS) as Grouping[]).map((name) => (
            <button key={name} type="button" aria-pressed={name === grouping} onClick={() => setGrouping(name)}>
              {name}
            </button>
          ))}
        </div>
        <div class="listing" hidden={query !== ""}>
          <Tree current={current} />
        </div>
        {query && <Results query={query} current={current} />}
      </nav>
      <button type="button" class="scrim" tabIndex={-1} aria-label="Close the sidebar" onClick={closeDrawer} />
    </>
  );
}

/** Asks afresh, since a quick typist is ahead of the list. The list shows any refusal. */
async function openBest(query: string): Promise<void> {
  const best = query && (await search(query).catch(() => undefined))?.results[0];
  if (best) go({ node: best.id });
}

function closeDrawer(): void {
  isDrawerOpen.value = false;
  document.querySelector<HTMLElement>(".top-bar .drawer-switch")?.focus();
}

/** The field takes the focus when the drawer opens, and on "/" outside any other field. */
function useSearchField() {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (isDrawerOpen.value) field.current?.focus();
  }, [isDrawerOpen.value]);
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (event.key !== "/" || (event.target as Element).matches("input:not([type=range]), textarea, select")) return;
      event.preventDefault();
      if (field.current?.checkVisibility()) field.current.select();
      else isDrawerOpen.value = true;
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return field;
}

/** The arrows walk from the field through the list. */
function moveFocus(event: KeyboardEvent): void {
  const sidebar = event.currentTarget as HTMLElement;
  const stops = [...sidebar.querySelectorAll<HTMLElement>("input, .listing:not([hidden]) :is(a, button)")];
  const place = stops.indexOf(event.target as HTMLElement);
  if (event.isComposing) return;
  if (event.key === "Escape" && isDrawerOpen.value) closeDrawer();
  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    event.preventDefault();
    stops[place + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  }
}
