import { useEffect, useState } from "preact/hooks";
import { visit } from "../navigation.ts";
import type { Heading, Settings, WikiNode } from "../types.ts";
import { NodeLink } from "../ui/Controls.tsx";
import { Empty } from "../ui/Feedback.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Widget } from "../widget/Widget.tsx";
import { number } from "../words.ts";
import { Prose } from "./Prose.tsx";

/** A heading this near the top of the view is the one being read. */
const READING_LINE_PX = 140;

export function Reading({ node, settings }: { node: WikiNode; settings: Settings }) {
  const headings = node.outline.filter(({ text, level }, index) => index > 0 || level > 1 || text !== node.title);
  const top = headings.reduce((least, { level }) => Math.min(least, level), 6);
  const outline = headings.filter(({ level }) => level <= top + 1);
  return (
    <div class="reading">
      {outline.length > 1 && <Outline headings={outline} top={top} />}
      <div class="text">
        {node.html.trim() || node.widget ? <Prose html={node.html} title={node.title} /> : <Empty title="This page has no text" />}
        {node.widget && <Widget key={node.widget} html={node.widget} title={node.title} settings={settings} />}
        <Backlinks node={node} />
      </div>
    </div>
  );
}

function Outline({ headings, top }: { headings: Heading[]; top: number }) {
  const [isOpen, setOpen] = useState(false);
  const current = useCurrentHeading(headings);
  return (
    <nav class="outline" aria-label="On this page">
      <h2>On this page</h2>
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Icon name="chevron" /> On this page
      </button>
      <ol>
        {headings.map(({ id, text, level }) => (
          <li key={id} title={text} data-nested={level > top}>
            <NodeLink id={visit.value.node} anchor={id} isCurrent={id === current}>
              {text}
            </NodeLink>
          </li>
        ))}
      </ol>
    </nav>
  );
}

function useCurrentHeading(headings: Heading[]): string | undefined {
  const [current, setCurrent] = useState<string>();
  useEffect(() => {
    const isPassed = ({ id }: Heading) => (document.getElementById(id)?.getBoundingClientRect().top ?? Infinity) < READING_LINE_PX;
    const onScroll = () => setCurrent(headings.findLast(isPassed)?.id);
    const main = document.querySelector("main");
    main?.addEventListener("scroll", onScroll, { passive: true });
    return () => main?.removeEventListener("scroll", onScroll);
  }, [headings]);
  return current;
}

function Backlinks({ node: { backlinks, backlink_count } }: { node: WikiNode }) {
  if (backlinks.length === 0) return null;
  return (
    <nav class="backlinks" aria-labelledby="backlinks">
      <h2 id="backlinks">Linked from</h2>
      <ul>
        {backlinks.map(({ id, title }) => (
          <li key={id}>
            <NodeLink id={id} class="chip">
              {title}
            </NodeLink>
          </li>
        ))}
        {backlink_count > backlinks.length && <li>and {number(backlink_count - backlinks.length)} more</li>}
      </ul>
    </nav>
  );
}
