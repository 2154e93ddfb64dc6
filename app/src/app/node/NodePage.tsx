import { useEffect, useState } from "preact/hooks";
import { useModelContext } from "../hooks.ts";
import { setSettings, setTitle, settingsByNode, visit } from "../navigation.ts";
import type { Settings, WikiNode } from "../types.ts";
import { NodeLink } from "../ui/Controls.tsx";
import { Problems } from "../ui/Feedback.tsx";
import { Icon } from "../ui/Icon.tsx";
import { type Tab, Tabs } from "../ui/Tabs.tsx";
import { Pinned } from "../views/Pinned.tsx";
import { WIDGET_ANCHOR } from "../widget/Widget.tsx";
import { home } from "../wiki.ts";
import { count, dateOf, labelOf } from "../words.ts";
import { Explorer } from "./Explorer.tsx";
import { Findings } from "./Findings.tsx";
import { History } from "./History.tsx";
import { Links } from "./Links.tsx";
import { Reading } from "./Reading.tsx";
import { Rules } from "./Rules.tsx";
import { completeSettings, type Exploration, winningRule } from "./settings.ts";

const LONG_TITLE = 80;

/** `asked` is the name that the node was opened by, which may be its path. */
export function NodePage({ asked, node }: { asked: string; node: WikiNode }) {
  const settings = completeSettings(node, settingsByNode.value.get(asked));
  const exploration: Exploration = {
    node,
    settings,
    change: (some) => setSettings(asked, completeSettings(node, { ...settings, ...some })),
  };
  const isExplorable = node.variables.length + node.metrics.length + node.rules.length > 0;
  // A choice of tab lasts for one visit, so that a link to a section always finds the text showing.
  const [choice, setChoice] = useState({ tab: "Page", during: visit.value });
  const selected = choice.during === visit.value ? choice.tab : "Page";
  useEffect(() => setTitle(node.title), [node.title]);
  useModelContext(describe(node, settings));

  const tabs: Tab[] = [
    { name: "Page", panel: <Reading node={node} settings={settings} /> },
    { name: "Findings", count: node.findings.length, panel: <Findings {...exploration} /> },
    ...(isExplorable ? [{ name: "Rules", count: node.rules.length, panel: <Rules {...exploration} /> }] : []),
    { name: "Links", count: neighbourCount(node), panel: <Links node={node} /> },
    // Reading the history runs git, so it waits until it is asked for.
    ...(home.value?.git ? [{ name: "History", panel: selected === "History" && <History id={node.id} /> }] : []),
  ];
  return (
    <>
      <Title node={node} />
      <Problems title="This page needs attention" diagnostics={node.problem && [node.problem]} />
      {isExplorable && <Explorer {...exploration} />}
      {home.value?.views && node.pinned_views?.map((name) => <Pinned key={name} node={node} name={name} />)}
      <div>
        <Tabs label="Parts of this page" tabs={tabs} selected={selected} onSelect={(tab) => setChoice({ tab, during: visit.value })} />
      </div>
    </>
  );
}

/** The server names only the first neighbours of a page that has many. */
function neighbourCount({ neighbours, link_count, backlink_count }: WikiNode): number | string {
  const named = neighbours.reduce((links, { missing, direction }) => links + (missing ? 0 : direction === "both" ? 2 : 1), 0);
  return named < link_count + backlink_count ? `${neighbours.length}+` : neighbours.length;
}

function Title({ node }: { node: WikiNode }) {
  return (
    <header class="title">
      <h1 data-long={node.title.length > LONG_TITLE}>{node.title}</h1>
      {node.description && <p class="lede">{node.description}</p>}
      <ul class="facts">
        {node.type && <li class="type">{labelOf(node.type)}</li>}
        {node.subtype && <li>{labelOf(node.subtype)}</li>}
        {node.created && <li>{dateOf(node.created)}</li>}
        {node.tags?.length ? <li>{node.tags.map((tag) => `#${tag}`).join(" ")}</li> : null}
        {node.widget && (
          <li>
            <NodeLink id={visit.value.node} anchor={WIDGET_ANCHOR}>
              Try the widget <Icon name="down" />
            </NodeLink>
          </li>
        )}
      </ul>
    </header>
  );
}

/** For the model, with the names that the tools take. Quoting keeps the wiki's text apart from ours. */
function describe(node: WikiNode, settings: Settings): string {
  const quote = JSON.stringify;
  const rule = winningRule(node, settings);
  const outcomes = (rule?.cards ?? node.metrics).map(({ name, value, status }) => `${name} = ${quote(value)} (${status})`);
  const counts = [count(node.findings.length, "finding"), count(node.rules.length, "rule"), count(node.relations.length, "relation")];
  return [
    `The user is looking at the wiki node ${quote(node.id)}, titled ${quote(node.title)}. It has ${counts.join(", ")}.`,
    node.variables.length > 0 && `Slider settings: ${quote(settings)}`,
    outcomes.length > 0 && `Outcomes: ${outcomes.join("; ")}`,
    node.pinned_views && `Pinned views: ${quote(node.pinned_views)}`,
    rule?.note && `The rule's note: ${quote(rule.note)}`,
  ]
    .filter(Boolean)
    .join("\n");
}
