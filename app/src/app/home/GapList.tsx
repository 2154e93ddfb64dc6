import { useState } from "preact/hooks";
import type { Pages } from "../hooks.ts";
import { go } from "../navigation.ts";
import type { Gap, Gaps } from "../types.ts";
import { AskButton, Button, More, NodeLink } from "../ui/Controls.tsx";
import { Empty, Failure, Skeleton } from "../ui/Feedback.tsx";
import { Icon } from "../ui/Icon.tsx";
import { count, labelOf, number } from "../words.ts";

const SHOWN_AT_FIRST = 6;
/** The kinds whose id is of a page that does not exist. */
const ABSENT = ["dangling-relation", "unwritten-page"];

export function GapList({ gaps, kind, onKind }: { gaps: Pages<Gaps>; kind: string; onKind: (kind: string) => void }) {
  const [isWhole, setWhole] = useState(false);
  const loaded = gaps.data?.flatMap((page) => page.gaps) ?? [];
  const shown = isWhole ? loaded : loaded.slice(0, SHOWN_AT_FIRST);
  const counts = { ...(kind && { [kind]: 0 }), ...gaps.data?.[0].gap_counts };
  return (
    <section aria-labelledby="gaps">
      <div class="section-title">
        <h2 id="gaps">What it lacks</h2>
        {(kind || Object.keys(counts).length > 1) && (
          <select aria-label="Kind of gap" value={kind} onChange={(event) => onKind(event.currentTarget.value)}>
            <option value="">All kinds</option>
            {Object.entries(counts).map(([name, total]) => (
              <option key={name} value={name}>
                {labelOf(name)} ({number(total)})
              </option>
            ))}
          </select>
        )}
      </div>
      {gaps.error && <Failure title="The gaps did not load" error={gaps.error} />}
      {!gaps.data && !gaps.error && <Skeleton lines={4} />}
      {gaps.data && loaded.length === 0 && <Empty title="No gaps found" />}
      <ol class="gaps">
        {shown.map((gap, index) => (
          <GapCard key={`${gap.kind} ${gap.id}`} gap={gap} rank={index + 1} />
        ))}
      </ol>
      <More onClick={shown.length < loaded.length ? () => setWhole(true) : gaps.more}>More gaps</More>
    </section>
  );
}

function GapCard({ gap, rank }: { gap: Gap; rank: number }) {
  const isAbsent = ABSENT.includes(gap.kind);
  return (
    <li>
      <details class="gap">
        <summary>
          <span class="rank">{rank}</span>
          <span class="about">
            <strong>{isAbsent ? gap.id.split("/").findLast(Boolean) : gap.title}</strong>
            <span>
              {labelOf(gap.kind)}
              {gap.score > 1 && ` · ${count(gap.score - 1, "backlink")}`}
            </span>
          </span>
          <Icon name="chevron" />
        </summary>
        <dl>
          <dt>What</dt>
          <dd>{gap.what}</dd>
          <dt>Why it matters</dt>
          <dd>{gap.why}</dd>
          <dt>Once closed</dt>
          <dd>{gap.effect}</dd>
          <Mentions label="Linked from" ids={gap.dependents} />
          <Mentions label="Likely links" ids={gap.suggestions} />
        </dl>
        <div class="actions">
          <AskButton prompt={gap.prompt} />
          {!isAbsent && (
            <Button kind="quiet" onClick={() => go({ node: gap.id })}>
              Open page
            </Button>
          )}
        </div>
      </details>
    </li>
  );
}

function Mentions({ label, ids }: { label: string; ids?: string[] }) {
  if (!ids?.length) return null;
  return (
    <>
      <dt>{label}</dt>
      <dd class="mentions">
        {ids.map((id) => (
          <NodeLink key={id} id={id}>
            {id}
          </NodeLink>
        ))}
      </dd>
    </>
  );
}
