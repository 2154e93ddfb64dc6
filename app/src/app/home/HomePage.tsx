import { useEffect, useState } from "preact/hooks";
import { useModelContext, usePages } from "../hooks.ts";
import { chooseFiles } from "../ingest/queue.ts";
import { setTitle } from "../navigation.ts";
import { getGaps } from "../tools.ts";
import type { Home } from "../types.ts";
import { Button } from "../ui/Controls.tsx";
import { Empty, Problems } from "../ui/Feedback.tsx";
import { Ask } from "../views/Ask.tsx";
import { count } from "../words.ts";
import { GapList } from "./GapList.tsx";
import { Growth } from "./Growth.tsx";
import { Recent, Types } from "./Holdings.tsx";

export function HomePage({ home }: { home: Home }) {
  const [kind, setKind] = useState("");
  const gaps = usePages(kind, (cursor) => getGaps(kind, cursor));
  const gapCount = gaps.data?.[0].gap_count;
  const tally = count(home.node_count, "page") + (gapCount ? `, with ${count(gapCount, "gap")} to close` : "");
  useEffect(() => setTitle(home.name), [home.name]);
  useModelContext(`The user is looking at the overview of the wiki ${JSON.stringify(home.name)}: ${tally}.`);

  return (
    <>
      <header class="title">
        <h1>{home.name}</h1>
        {home.node_count > 0 && <p class="lede">{tally}</p>}
      </header>
      <Problems title="Some files could not be read" diagnostics={home.problems} />
      <Problems title="DESIGN.md could not be followed in full" diagnostics={home.theme.problems} />
      {home.views && <Ask />}
      {home.node_count === 0 ? (
        <Welcome canWrite={!home.read_only} />
      ) : (
        <>
          <Types home={home} />
          <Recent nodes={home.recent} />
          <div class="home-columns">
            <GapList gaps={gaps} kind={kind} onKind={setKind} />
            <Growth />
          </div>
        </>
      )}
    </>
  );
}

function Welcome({ canWrite }: { canWrite: boolean }) {
  return (
    <Empty title="This wiki has no pages yet">
      <p>
        {canWrite ? "Drop documents here, or put them" : "Put documents"} in <code>raw/</code> and run <code>okfwiki ingest</code>. Each
        becomes a page.
      </p>
      {canWrite && (
        <Button kind="primary" icon="upload" onClick={chooseFiles}>
          Choose documents
        </Button>
      )}
    </Empty>
  );
}
