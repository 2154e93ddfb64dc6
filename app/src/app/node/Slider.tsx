import { useId } from "preact/hooks";
import type { Variable } from "../types.ts";
import { labelOf } from "../words.ts";

/** Past these, the options do not fit under the track, and only the chosen one is named. */
const MAX_MARKS = 5;
const MAX_MARK_CHARACTERS = 56;

export function Slider({ name, options, value, onChange }: Variable & { value?: string; onChange: (option: string) => void }) {
  const id = useId();
  const place = options.indexOf(value ?? "");
  const last = options.length - 1;
  const hasMarks = options.length <= MAX_MARKS && options.join("").length <= MAX_MARK_CHARACTERS;
  return (
    <div class="slider" style={{ "--filled": place / Math.max(last, 1) }}>
      <label for={id}>{labelOf(name)}</label>
      <input
        id={id}
        type="range"
        max={last}
        value={place}
        aria-valuetext={value}
        onInput={(event) => onChange(options[event.currentTarget.valueAsNumber] ?? "")}
      />
      <div class="marks" aria-hidden="true" data-count={hasMarks ? options.length : 1}>
        {(hasMarks ? options : options.slice(place, place + 1)).map((option) => (
          <button key={option} type="button" tabIndex={-1} data-chosen={option === value} onClick={() => onChange(option)}>
            {option}
          </button>
        ))}
      </div>
    </div>
  );
}
