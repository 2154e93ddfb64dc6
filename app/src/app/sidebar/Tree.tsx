// Only open branches are loaded, a page at a time, so the size of the wiki does not matter.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { usePages } from "../hooks.ts";
import { getListing } from "../tools.ts";
import type { Summary, WikiNode } from "../types.ts";
import { More, NodeLink } from "../ui/Controls.tsx";
import { Refusal, Skeleton } from "../ui/Feedback.tsx";
import { Icon } from "../ui/Icon.tsx";
import { home } from "../wiki.ts";
import { number, typeLabel } from "../words.ts";

type Current = { current?: WikiNode };
type Group = Current & { part: "folder" | "type"; name: string };

export function FolderTree({ current }: Current) {
  return <Members part="folder" name="" current={current} />;
}

export function TypeTree({ current }: Current) {
  return (
    <ul>
      {home.value?.types.map(({ name, count }) => (
        <Branch key={name} part="type" name={name} label={typeLabel(name)} count={count} current={current} />
      ))}
    </ul>
  );
}

function Branch({ label, count, ...group }: Group & { label: string; count: number }) {
  const { part, name, current } = group;
  const holdsCurrent = current !== undefined && (part === "type" ? current.type === name : `${current.folder}/`.startsWith(`${name}/`));
  const [isOpen, setOpen] = useState(holdsCurrent);
  useLayoutEffect(() => {
    if (holdsCurrent) setOpen(true);
  }, [holdsCurrent, current?.id]);
  return (
    <li>
      <button type="button" class="row" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Icon name="chevron" />
        <span class="name">{label}</span>
        <span class="count">{number(count)}</span>
      </button>
      {isOpen && <Members {...group} />}
    </li>
  );
}

function Members({ part, name, current }: Group) {
  const { data, error, more } = usePages(name, (cursor) => getListing(part, name, cursor));
  if (!data) return error ? <Refusal error={error} /> : <Skeleton lines={2} />;
  const folders = data.flatMap((page) => page.folders);
  const nodes = data.flatMap((page) => page.nodes);
  return (
    <ul>
      {folders.map(({ path, name: label, count }) => (
        <Branch key={`${path}/`} part="folder" name={path} label={label} count={count} current={current} />
      ))}
      {nodes.map((node) => (
        <Leaf key={node.id} node={node} isCurrent={node.id === current?.id} />
      ))}
      {folders.length + nodes.length === 0 && <li class="tally">No pages yet</li>}
      {more && (
        <li>
          <More onClick={more} />
        </li>
      )}
    </ul>
  );
}

function Leaf({ node, isCurrent }: { node: Summary; isCurrent: boolean }) {
  const item = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    const list = item.current?.closest(".listing");
    if (!isCurrent || !item.current || !list) return;
    const offset = item.current.getBoundingClientRect().top - list.getBoundingClientRect().top;
    if (offset < 0 || offset > list.clientHeight - item.current.clientHeight) list.scrollBy(0, offset - list.clientHeight / 2);
  }, [isCurrent]);
  return (
    <li ref={item} title={node.title}>
      <NodeLink id={node.id} class="row" isCurrent={isCurrent}>
        <span class="name">{node.title}</span>
        {node.variables ? <Icon name="sliders" /> : null}
      </NodeLink>
    </li>
  );
}
