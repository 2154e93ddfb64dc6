import { useState } from "preact/hooks";
import { usePages } from "../hooks.ts";
import { getTimeline } from "../tools.ts";
import type { LogEvent } from "../types.ts";
import { More, NodeLink } from "../ui/Controls.tsx";
import { Empty, Failure, Skeleton } from "../ui/Feedback.tsx";
import { count, dateOf, labelOf } from "../words.ts";

const SHOWN_AT_FIRST = 7;
/** Many events fold into one entry, so one page of them is seldom enough. */
const PAGES_AT_FIRST = 3;
const ADDITIONS = ["finding", "rule", "link"];
const DEEDS = new Map([
  ["ingest", "added"],
  ["update", "updated"],
  ["edit", "edited"],
  ["move", "moved"],
  ["delete", "deleted"],
  ["restore", "restored"],
  ["pin", "view pinned"],
  ["retract", "something retracted"],
]);

/** One sitting at one page, or one batch of pages. */
type Entry = { first: LogEvent; events: LogEvent[] };

const isBatch = (event: LogEvent) => Boolean(event.count) && !ADDITIONS.includes(event.action);

/** A line of an Open Knowledge Format log has a sentence for its title, and folding it under another would hide that. */
const isSameSitting = (a: LogEvent, b: LogEvent) => a.id === b.id && a.title === b.title && a.date === b.date && !isBatch(a) && !isBatch(b);

function entriesOf(events: LogEvent[]): Entry[] {
  const entries: Entry[] = [];
  for (const event of events) {
    const last = entries.at(-1);
    if (last && isSameSitting(last.first, event)) last.events.push(event);
    else entries.push({ first: event, events: [event] });
  }
  return entries;
}

function describe(events: LogEvent[]): string {
  const deeds = [...Map.groupBy(events.toReversed(), (event) => event.action)].map(([action, alike]) => {
    const times = alike.reduce((sum, event) => sum + (event.count ?? 1), 0);
    return ADDITIONS.includes(action) ? count(times, action) : (DEEDS.get(action) ?? action);
  });
  return labelOf(deeds.join(", "));
}

export function Growth() {
  const { data, error, more } = usePages("", getTimeline, PAGES_AT_FIRST);
  const [isWhole, setWhole] = useState(false);
  const entries = entriesOf(data?.flatMap((page) => page.timeline) ?? []);
  const shown = isWhole ? entries : entries.slice(0, SHOWN_AT_FIRST);

  function showMore(): void {
    setWhole(true);
    if (shown.length === entries.length) more?.();
  }

  return (
    <section aria-labelledby="growth">
      <h2 id="growth" class="section-title">
        How this wiki grew
      </h2>
      {error && <Failure title="The timeline did not load" error={error} />}
      {!data && !error && <Skeleton lines={4} />}
      {data && entries.length === 0 && <Empty title="Nothing is logged yet" />}
      <ol class="timeline">
        {shown.map(({ first, events }, index) => (
          <li key={index} data-batch={isBatch(first)}>
            <div class="about">
              <strong>
                <Subject event={first} />
              </strong>
              <span>{describe(events)}</span>
            </div>
            {first.date !== shown[index - 1]?.first.date && <time>{dateOf(first.date)}</time>}
          </li>
        ))}
      </ol>
      <More onClick={shown.length < entries.length || more ? showMore : undefined}>Earlier</More>
    </section>
  );
}

function Subject({ event }: { event: LogEvent }) {
  if (isBatch(event)) return count(event.count ?? 1, "page");
  const title = event.title || event.id;
  return event.id && event.action !== "delete" ? <NodeLink id={event.id}>{title}</NodeLink> : title;
}
