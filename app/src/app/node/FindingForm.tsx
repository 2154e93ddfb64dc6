import { useState } from "preact/hooks";
import { useAction } from "../hooks.ts";
import { notify } from "../notices.ts";
import { write } from "../tools.ts";
import type { Settings, WikiNode } from "../types.ts";
import { Button, onEnter } from "../ui/Controls.tsx";
import { Refusal } from "../ui/Feedback.tsx";
import { isEmpty } from "./settings.ts";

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
