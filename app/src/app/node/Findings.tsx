import { useState } from "preact/hooks";
import { useAction } from "../hooks.ts";
import { notify } from "../notices.ts";
import { write } from "../tools.ts";
import type { Settings, WikiNode } from "../types.ts";
import { AskButton, Button, onEnter } from "../ui/Controls.tsx";
import { Empty, Refusal } from "../ui/Feedback.tsx";
import { canWrite } from "../wiki.ts";
import { dateOf } from "../words.ts";
import { Restore, Retract } from "./Records.tsx";
import { type Exploration, isEmpty } from "./settings.ts";

export function Findings(exploration: Exploration) {
  const { node, settings } = exploration;
  const hasSliders = node.variables.length > 0;
  return (
    <>
      <div class="panel-head">
        <p>What readers have noticed here, newest first.</p>
        {canWrite.value && node.distill_prompt && <AskButton prompt={node.distill_prompt}>Distill findings into rules</AskButton>}
      </div>
      {!hasSliders && canWrite.value && <FindingForm node={node} settings={settings} />}
      {node.findings.length === 0 && (
        <Empty title="No findings yet">{hasSliders && canWrite.value && <p>Move the sliders, and save what you notice.</p>}</Empty>
      )}
      <ul class="records">
        {node.findings.toReversed().map(({ text, date, by, view, settings: saved }) => (
          <li key={JSON.stringify([text, saved, by, view])}>
            <p class="record-text">{text}</p>
            <div class="record-foot">
              <Restore {...exploration} saved={saved} />
              {view && <span class="chip">{view}</span>}
              {by && <span class="author">by {by}</span>}
              {date && <time>{dateOf(date)}</time>}
              <Retract id={node.id} noun="finding" which={{ finding: text, settings: saved ?? {}, view: view ?? "" }} />
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}

export function FindingForm({ node, settings, view }: { node: WikiNode; settings: Settings; view?: string }) {
  const [text, setText] = useState("");
  const { run, isBusy, error } = useAction();
  const isBlank = text.trim() === "";

  async function record(): Promise<void> {
    await write("record_finding", { id: node.id, text: text.trim(), settings, view });
    setText((typed) => (typed === text ? "" : typed));
    notify(isEmpty(settings) ? "Saved the finding." : "Saved the finding with its settings.");
  }
  const save = () => isBlank || run(record);

  return (
    <div class="finding-form">
      <textarea
        class="field"
        rows={1}
        aria-label={view ? `What you notice in ${view}` : "Finding"}
        placeholder="What did you notice?"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={onEnter(save)}
      />
      <Button kind="primary" disabled={isBlank || isBusy} onClick={save}>
        Save finding
      </Button>
      <Refusal error={error} />
    </div>
  );
}
