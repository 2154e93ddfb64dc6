import { useId } from "preact/hooks";
import { useDebounced, useLoad } from "../hooks.ts";
import { search } from "../tools.ts";
import { onEnter } from "./Controls.tsx";

const SUGGEST_DELAY_MS = 120;

type Props = { label: string; placeholder: string; value: string; except?: string; onChange: (id: string) => void; onPick: () => void };

/** A field for a node's id, which suggests what a search finds. */
export function NodePicker({ label, placeholder, value, except, onChange, onPick }: Props) {
  const list = useId();
  const query = useDebounced(value.trim(), SUGGEST_DELAY_MS);
  const suggestions = useLoad(query, () => search(query)).data?.results.filter(({ id }) => id !== except);
  return (
    <>
      <input
        class="field"
        list={list}
        aria-label={label}
        placeholder={placeholder}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
        onKeyDown={onEnter(onPick)}
      />
      <datalist id={list}>
        {suggestions?.map(({ id, title }) => (
          <option key={id} value={id} label={title} />
        ))}
      </datalist>
    </>
  );
}
