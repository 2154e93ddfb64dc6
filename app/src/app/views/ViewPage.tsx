import { useEffect, useState } from "preact/hooks";
import type { Question } from "../../common/contract.ts";
import { useAction, useLoad, useModelContext } from "../hooks.ts";
import { go, setTitle } from "../navigation.ts";
import { notify } from "../notices.ts";
import { getView, timeZone, write } from "../tools.ts";
import { Button } from "../ui/Controls.tsx";
import { Failure, Refusal, Skeleton } from "../ui/Feedback.tsx";
import { NodePicker } from "../ui/NodePicker.tsx";
import { canWrite } from "../wiki.ts";
import { Ask } from "./Ask.tsx";
import type { Clarification, View } from "./types.ts";
import { ViewCard } from "./ViewCard.tsx";

export function ViewPage({ question }: { question: Question }) {
  const { data: answer, error, isBehind } = useLoad(JSON.stringify(question), () => getView(question));
  const view = answer?.status === "ok" ? answer : undefined;
  useEffect(() => setTitle(view?.title ?? "View"), [view?.title]);
  useModelContext(`The user is looking at a view of the wiki's data: ${JSON.stringify(view?.spec ?? question)}`);
  return (
    <>
      <h1 class="unseen">A view of the data</h1>
      <Ask key={question.instruction} asked={question.instruction} />
      {isBehind && <Skeleton lines={6} />}
      {!isBehind && error && <Failure title="The view could not be built" error={error} />}
      {!isBehind && view && <ViewCard view={view}>{canWrite.value && <PinForm view={view} />}</ViewCard>}
      {!isBehind && answer?.status === "needs_clarification" && <Choices {...answer} asked={question} />}
    </>
  );
}

function Choices({ question, options, tables, asked }: Clarification & { asked: Question }) {
  return (
    <section class="view choices" aria-label="What did you mean?">
      <p role="status">{question}</p>
      <div class="actions">
        {options.map(({ label, spec }, index) =>
          spec ? (
            <Button key={index} onClick={() => go({ question: { ...asked, spec } })}>
              {label}
            </Button>
          ) : (
            <span key={index} class="chip">
              {label}
            </span>
          ),
        )}
      </div>
      <dl>
        {tables.map(({ name, times = [], measures = [], categories = [], conditions = [] }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{[...measures, ...categories, ...times, ...conditions].join(", ")}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function PinForm({ view }: { view: View }) {
  const [id, setId] = useState("");
  const { run, isBusy, error } = useAction();

  async function pin(): Promise<void> {
    await write("build_view", { spec: view.spec, pin_to: id.trim(), time_zone: timeZone() });
    notify("Pinned the view.");
    go({ node: id.trim() });
  }
  const save = () => id.trim() && run(pin);

  return (
    <div class="ask">
      <NodePicker label="Page to pin it to" placeholder="Keep this view on a page" value={id} onChange={setId} onPick={save} />
      <Button disabled={isBusy || !id.trim()} onClick={save}>
        Pin
      </Button>
      <Refusal error={error} />
    </div>
  );
}
