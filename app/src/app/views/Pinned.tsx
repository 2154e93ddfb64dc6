import { useLoad } from "../hooks.ts";
import { FindingForm } from "../node/FindingForm.tsx";
import { Retract } from "../node/Records.tsx";
import { getView } from "../tools.ts";
import type { WikiNode } from "../types.ts";
import { Skeleton } from "../ui/Feedback.tsx";
import { canWrite } from "../wiki.ts";
import { ViewCard } from "./ViewCard.tsx";

/** One of a node's views. It loads by itself, so that slow or missing data never holds up the page. */
export function Pinned({ node, name }: { node: WikiNode; name: string }) {
  const { data: answer, error } = useLoad(name, () => getView({ id: node.id, name }));
  const unpin = <Retract id={node.id} noun="view" which={{ view: name }} />;
  if (answer?.status === "ok" && !error) {
    return (
      <ViewCard view={answer} name={name}>
        {canWrite.value && (
          <>
            <FindingForm node={node} settings={{}} view={name} />
            {unpin}
          </>
        )}
      </ViewCard>
    );
  }
  const problem = error ?? (answer?.status === "needs_clarification" && answer.question);
  return (
    <article class="view">
      <header>
        <h2>{name}</h2>
        {problem && unpin}
      </header>
      {problem ? <p class="refusal">{problem}</p> : <Skeleton lines={5} />}
    </article>
  );
}
