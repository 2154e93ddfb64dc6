import { useState } from "preact/hooks";
import { useAction } from "../hooks.ts";
import { notify } from "../notices.ts";
import { write } from "../tools.ts";
import type { Card } from "../types.ts";
import { Button } from "../ui/Controls.tsx";
import { Refusal } from "../ui/Feedback.tsx";
import { labelOf } from "../words.ts";
import { type Exploration, STATUS_LABELS, winningRule } from "./settings.ts";

type Draft = Card & { isNew?: boolean };

const BLANK: Draft = { name: "", value: "", status: "success", isNew: true };

/** Starts from what is showing, since a rule is usually a correction of it. */
function firstDrafts({ node, settings }: Exploration): Draft[] {
  const cards = winningRule(node, settings)?.cards ?? node.metrics;
  if (cards.length === 0) return [BLANK];
  return cards.map((card) => (card.status === "neutral" ? { name: card.name, value: "", status: "success" } : card));
}

export function RuleForm({ onDone, ...exploration }: Exploration & { onDone: () => void }) {
  const { node, settings, change } = exploration;
  const [ignored, setIgnored] = useState<string[]>([]);
  const [drafts, setDrafts] = useState(() => firstDrafts(exploration));
  const [note, setNote] = useState("");
  const { run, isBusy, error } = useAction();
  const filled = drafts.filter((draft) => draft.value.trim());

  async function record(): Promise<void> {
    const when = Object.fromEntries(Object.entries(settings).filter(([name]) => !ignored.includes(name)));
    const outcomes = Object.fromEntries(filled.map(({ name, value, status }) => [name.trim(), { value: value.trim(), status }]));
    await write("record_rule", { id: node.id, when, outcomes, note: note.trim() });
    notify("Saved the rule.");
    onDone();
  }

  function choose(name: string, option: string | undefined): void {
    setIgnored([...ignored.filter((other) => other !== name), ...(option === undefined ? [name] : [])]);
    if (option !== undefined) change({ [name]: option });
  }

  return (
    <div class="form">
      <fieldset class="conditions" hidden={node.variables.length === 0}>
        <legend>When</legend>
        {node.variables.map(({ name, options }) => (
          <label key={name}>
            {labelOf(name)}
            <select class="field" onChange={(event) => choose(name, options[event.currentTarget.selectedIndex - 1])}>
              <option selected={ignored.includes(name)}>Any</option>
              {options.map((option) => (
                <option key={option} selected={!ignored.includes(name) && option === settings[name]}>
                  {option}
                </option>
              ))}
            </select>
          </label>
        ))}
      </fieldset>
      <fieldset>
        <legend>Then</legend>
        {drafts.map((draft, index) => (
          <OutcomeFields key={index} draft={draft} onChange={(changed) => setDrafts(drafts.with(index, { ...draft, ...changed }))} />
        ))}
      </fieldset>
      <label>
        Why
        <input class="field" value={note} placeholder="In a sentence or two" onInput={(event) => setNote(event.currentTarget.value)} />
      </label>
      <Refusal error={error} />
      <div class="actions">
        <Button kind="primary" disabled={isBusy || filled.length === 0} onClick={() => run(record)}>
          Save rule
        </Button>
        <Button kind="quiet" icon="plus" onClick={() => setDrafts([...drafts, BLANK])}>
          Another outcome
        </Button>
      </div>
    </div>
  );
}

function OutcomeFields({ draft, onChange }: { draft: Draft; onChange: (changed: Partial<Card>) => void }) {
  const label = labelOf(draft.name) || "Outcome";
  const bind = (key: keyof Card) => ({
    class: "field",
    value: draft[key],
    onInput: (event: Event) => onChange({ [key]: (event.currentTarget as HTMLInputElement).value }),
  });
  return (
    <div class="outcome-fields">
      {draft.isNew ? <input {...bind("name")} aria-label="Name of the outcome" placeholder="Name" /> : <span>{label}</span>}
      <input {...bind("value")} aria-label={`${label}: value`} placeholder="Value" />
      <select {...bind("status")} aria-label={`${label}: status`}>
        {(["success", "warning", "danger"] as const).map((status) => (
          <option key={status} value={status}>
            {STATUS_LABELS[status]}
          </option>
        ))}
      </select>
    </div>
  );
}
