import { useState } from "preact/hooks";
import { useAction } from "../hooks.ts";
import { notify } from "../notices.ts";
import { write } from "../tools.ts";
import type { WikiNode } from "../types.ts";
import { Button, NodeLink } from "../ui/Controls.tsx";
import { Empty, Refusal } from "../ui/Feedback.tsx";
import { NodePicker } from "../ui/NodePicker.tsx";
import { count, labelOf } from "../words.ts";
import { Graph } from "./Graph.tsx";
import { Add, Retract } from "./Records.tsx";

const USUAL_TYPES = ["relates-to", "depends-on", "refines", "contradicts"];

export function Links({ node }: { node: WikiNode }) {
  const [isAdding, setAdding] = useState(false);
  return (
    <>
      <div class="panel-head">
        <p>
          Linked from {count(node.backlink_count, "page")}, and links to {count(node.link_count, "page")}.
        </p>
        <Add noun="link" isAdding={isAdding} onChange={setAdding} />
      </div>
      {isAdding && <LinkForm from={node.id} onDone={() => setAdding(false)} />}
      {node.neighbours.length > 0 ? <Graph node={node} /> : <Empty title="No links yet" />}
      <ul class="records" aria-label="Relations">
        {node.relations.map(({ type, id, node: target }) => (
          <li key={`${type} ${id}`}>
            <div class="record-foot">
              <span class="chip">{labelOf(type || "related")}</span>
              {target ? <NodeLink id={target.id}>{target.title}</NodeLink> : <span>{id} (not written yet)</span>}
              <Retract id={node.id} noun="link" which={{ relation: { id, type } }} />
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}

function LinkForm({ from, onDone }: { from: string; onDone: () => void }) {
  const [type, setType] = useState("");
  const [to, setTo] = useState("");
  const { run, isBusy, error } = useAction();

  async function record(): Promise<void> {
    await write("link_nodes", { from, to, type: type.trim() || USUAL_TYPES[0] });
    notify("Saved the link.");
    onDone();
  }
  const save = () => to.trim() && run(record);

  return (
    <div class="form">
      <div class="conditions">
        <label>
          Relation
          <input
            class="field"
            list="relation-types"
            placeholder={USUAL_TYPES[0]}
            value={type}
            onInput={(event) => setType(event.currentTarget.value)}
          />
        </label>
        {/* biome-ignore lint/a11y/noLabelWithoutControl: the picker is an input */}
        <label>
          To page
          <NodePicker
            label="To page"
            placeholder="Search, or name a page to write"
            value={to}
            except={from}
            onChange={setTo}
            onPick={save}
          />
        </label>
      </div>
      <datalist id="relation-types">
        {USUAL_TYPES.map((usual) => (
          <option key={usual} value={usual} />
        ))}
      </datalist>
      <Refusal error={error} />
      <div class="actions">
        <Button kind="primary" disabled={isBusy || !to.trim()} onClick={save}>
          Save link
        </Button>
      </div>
    </div>
  );
}
