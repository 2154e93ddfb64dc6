import type { Card, Rule, WikiNode } from "../types.ts";
import { canWrite } from "../wiki.ts";
import { describeSettings, labelOf } from "../words.ts";
import { Badge } from "./Badge.tsx";
import { CoverageMap } from "./CoverageMap.tsx";
import { FindingForm } from "./FindingForm.tsx";
import { Slider } from "./Slider.tsx";
import { type Exploration, isEmpty, winningRule, worstStatus } from "./settings.ts";

/** More sliders than this get the whole width, so that the outcomes stay in view. */
const MAX_BESIDE_MAP = 4;
const LONG_VALUE = 40;

/** The sliders, what they lead to, and the way to keep what was seen. */
export function Explorer(exploration: Exploration) {
  const { node, settings, change } = exploration;
  const rule = winningRule(node, settings);
  const hasSliders = node.variables.length > 0;
  return (
    <section class="explorer" aria-label="Explore" data-sliders={hasSliders} data-many={node.variables.length > MAX_BESIDE_MAP}>
      {hasSliders && (
        <div class="sliders">
          {node.variables.map((variable) => (
            <Slider
              key={variable.name}
              {...variable}
              value={settings[variable.name]}
              onChange={(option) => change({ [variable.name]: option })}
            />
          ))}
        </div>
      )}
      <div class="result-of" aria-live="polite">
        <Cards cards={rule?.cards ?? node.metrics} />
        {(hasSliders || rule?.note) && <Verdict node={node} rule={rule} />}
      </div>
      {hasSliders && <CoverageMap {...exploration} />}
      {hasSliders && canWrite.value && <FindingForm node={node} settings={settings} />}
    </section>
  );
}

function Cards({ cards }: { cards: Card[] }) {
  if (cards.length === 0) return null;
  return (
    <dl class="outcomes">
      {cards.map((card) => {
        const status = worstStatus([card]);
        return (
          <div key={card.name} class="outcome" data-status={status}>
            <dt>
              {labelOf(card.name)}
              {status !== "neutral" && <Badge status={status} />}
            </dt>
            <dd data-long={status === "neutral" || card.value.length > LONG_VALUE}>{card.value}</dd>
          </div>
        );
      })}
    </dl>
  );
}

function Verdict({ node, rule }: { node: WikiNode; rule?: Rule }) {
  if (!rule) return <p class="verdict">No rule covers these settings yet.</p>;
  return (
    <p class="verdict">
      {rule.note} <small>{isEmpty(rule.when) ? "Baseline rule" : `Rule for ${describeSettings(rule.when, node.variables)}`}</small>
    </p>
  );
}
