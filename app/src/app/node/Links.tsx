import { useState } from "preact/hooks";
import { useAction, useDebounced, useLoad } from "../hooks.ts";
import { notify } from "../notices.ts";
import { search, write } from "../tools.ts";
import type { WikiNode } from "../types.ts";
import { Button, NodeLink, onEnter } from "../ui/Controls.tsx";
import { Empty, Refusal } from "../ui/Feedback.tsx";
import { canWrite } from "../wiki.ts";
import { count, labelOf } from "../words.ts";
import { Graph } from "./Graph.tsx";
import { Retract } from "./Records.tsx";

const SUGGEST_DELAY_MS = 120;
const USUAL_TYPES = ["relates-to", "depends-on", "refines", "contradicts"];

export function Links({ node }: { node: WikiNode }) {
  const [isAdding, setAdding] = useState(false);
  return (
    <>
      <div class="panel-head">
        <p>
          Linked from {count(node.backlink_count, "page")}, and links to {count(node.link_count, "page")}.
        </p>
        {canWrite.value && (
          <Button icon={isAdding ? "close" : "plus"} onClick={() => setAdding(!isAdding)}>
            {isAdding ? "Cancel" : "Add a link"}
          </Button>
        )}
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
  const query = useDebounced(to.trim(), SUGGEST_DELAY_MS);
  const suggestions = useLoad(query, () => search(query)).data?.results.filter(({ id }) => id !== from);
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
        <label>
          To page
          <input
            class="field"
            list="link-targets"
            placeholder="Search, or name a page to write"
            value={to}
            onInput={(event) => setTo(event.currentTarget.value)}
            onKeyDown={onEnter(save)}
          />
        </label>
      </div>
      <datalist id="relation-types">
        {USUAL_TYPES.map((usual) => (
          <option key={usual} value={usual} />
        ))}
      </datalist>
      <datalist id="link-targets">
        {suggestions?.map(({ id, title }) => (
          <option key={id} value={id} label={title} />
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
