import { usePages } from "../hooks.ts";
import { search } from "../tools.ts";
import type { Ref } from "../types.ts";
import { More, NodeLink } from "../ui/Controls.tsx";
import { Refusal, Skeleton } from "../ui/Feedback.tsx";
import { count } from "../words.ts";

export function Results({ query, current }: { query: string; current?: Ref }) {
  const { data, error, more } = usePages(query, (cursor) => search(query, cursor));
  const total = data?.[0].total;
  return (
    <div class="listing">
      <p class="tally" role="status">
        {total === undefined ? "" : total ? count(total, "result") : "Nothing matches. Try fewer or other words."}
      </p>
      <Refusal error={error} />
      {!data && !error && <Skeleton lines={3} />}
      <ul>
        {data
          ?.flatMap((page) => page.results)
          .map(({ id, title, snippet }) => (
            <li key={id}>
              <NodeLink id={id} class="result" isCurrent={id === current?.id}>
                <strong>{title}</strong>
                <span>{snippet}</span>
              </NodeLink>
            </li>
          ))}
      </ul>
      <More onClick={more} />
    </div>
  );
}
