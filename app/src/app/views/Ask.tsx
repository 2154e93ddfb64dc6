import { useState } from "preact/hooks";
import { go } from "../navigation.ts";
import { Button, onEnter } from "../ui/Controls.tsx";

export function Ask({ asked = "" }: { asked?: string }) {
  const [text, setText] = useState(asked);
  const ask = () => text.trim() && go({ question: { instruction: text.trim() } });
  return (
    <div class="ask">
      <input
        class="field"
        aria-label="Ask the data"
        placeholder="Ask the data, as in: number of nodes by type"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={onEnter(ask)}
      />
      <Button icon="chart" disabled={!text.trim()} onClick={ask}>
        Build view
      </Button>
    </div>
  );
}
