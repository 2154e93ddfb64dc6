// What findings, rules and relations have in common.
import { useState } from "preact/hooks";
import { reveal } from "../Content.tsx";
import { useAction } from "../hooks.ts";
import { notify } from "../notices.ts";
import { write } from "../tools.ts";
import type { Settings } from "../types.ts";
import { Button } from "../ui/Controls.tsx";
import { Refusal } from "../ui/Feedback.tsx";
import { Icon } from "../ui/Icon.tsx";
import { canWrite } from "../wiki.ts";
import { describeSettings } from "../words.ts";
import { type Exploration, isEmpty, matches } from "./settings.ts";

/** Opens and closes the form for a new record. */
export function Add({ noun, isAdding, onChange }: { noun: string; isAdding: boolean; onChange: (isAdding: boolean) => void }) {
  if (!canWrite.value) return null;
  return (
    <Button icon={isAdding ? "close" : "plus"} onClick={() => onChange(!isAdding)}>
      {isAdding ? "Cancel" : `Add a ${noun}`}
    </Button>
  );
}

/** Takes a record back, on a second click. confirm() is always refused in a sandbox. */
export function Retract({ id, noun, which }: { id: string; noun: string; which: Record<string, unknown> }) {
  const [isAsking, setAsking] = useState(false);
  const { run, isBusy, error } = useAction();
  if (!canWrite.value) return null;

  async function retract(): Promise<void> {
    await write("retract", { id, ...which });
    notify(`Retracted the ${noun}.`);
    // The button is about to go, with its record.
    document.querySelector<HTMLElement>("[role=tab][aria-selected=true]")?.focus({ preventScroll: true });
  }

  return (
    <div class="retract" data-asking={isAsking}>
      <Button kind="quiet" disabled={isBusy} onClick={() => (isAsking ? run(retract) : setAsking(true))}>
        {isAsking ? `Retract this ${noun}` : "Retract"}
      </Button>
      {isAsking && (
        <Button kind="quiet" onClick={() => setAsking(false)}>
          Cancel
        </Button>
      )}
      <Refusal error={error} />
    </div>
  );
}

/** A record's settings, as a button that puts the sliders there. */
export function Restore({ node, saved, settings, change }: Exploration & { saved?: Settings }) {
  if (!saved || isEmpty(saved)) return null;

  function restore(): void {
    const entries = Object.entries(saved ?? {});
    const lost = entries.filter(([name, option]) => !node.variables.find((variable) => variable.name === name)?.options.includes(option));
    change(Object.fromEntries(entries.filter((entry) => !lost.includes(entry))));
    if (lost.length > 0) notify(`The sliders do not have ${describeSettings(Object.fromEntries(lost), node.variables)}.`);
    const explorer = document.querySelector<HTMLElement>(".explorer");
    if (explorer && explorer.getBoundingClientRect().top < 0) reveal(explorer);
  }

  return (
    <button type="button" class="chip restore" title="Set the sliders to this" data-current={matches(saved, settings)} onClick={restore}>
      <Icon name="sliders" />
      <span class="unseen">Set the sliders to </span>
      {describeSettings(saved, node.variables)}
    </button>
  );
}
