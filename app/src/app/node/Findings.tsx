import { AskButton } from "../ui/Controls.tsx";
import { Empty } from "../ui/Feedback.tsx";
import { canWrite } from "../wiki.ts";
import { dateOf } from "../words.ts";
import { FindingForm } from "./FindingForm.tsx";
import { Restore, Retract } from "./Records.tsx";
import type { Exploration } from "./settings.ts";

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
