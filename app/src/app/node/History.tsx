import { usePages } from "../hooks.ts";
import { getHistory } from "../tools.ts";
import type { Revision } from "../types.ts";
import { More } from "../ui/Controls.tsx";
import { Diff } from "../ui/Diff.tsx";
import { Failure, Skeleton } from "../ui/Feedback.tsx";
import { capitalized, momentOf } from "../words.ts";

export function History({ id }: { id: string }) {
  const { data: pages, error, more } = usePages(id, (cursor) => getHistory(id, cursor));
  return (
    <>
      <p class="panel-head">Who changed this page, newest first.</p>
      {error && <Failure title="The history did not load" error={error} />}
      {!pages && !error && <Skeleton lines={4} />}
      <ol class="records history">
        {pages?.flatMap((page) => page.history.map((revision) => <Entry key={revision.commit_sha ?? ""} {...revision} />))}
      </ol>
      <More onClick={more}>Show older changes</More>
    </>
  );
}

function Entry({ commit_sha: commit, author, time, message, changes, diff }: Revision) {
  return (
    <li>
      <div class="record-foot">
        <strong class={commit ? undefined : "chip"} data-status={commit ? undefined : "warning"}>
          {message}
        </strong>
        {author && <span class="author">{author}</span>}
        <time dateTime={time}>{momentOf(time)}</time>
        {commit && <code class="count">{commit.slice(0, 8)}</code>}
      </div>
      <ul class="record-note">
        {changes.map((change, index) => (
          <li key={index}>{capitalized(change)}</li>
        ))}
      </ul>
      {diff && (
        <details>
          <summary>Difference in the text</summary>
          <Diff text={diff} />
        </details>
      )}
    </li>
  );
}
