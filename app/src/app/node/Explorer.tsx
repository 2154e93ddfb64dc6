import type { Card, Rule } from "../types.ts";
import { Icon } from "../ui/Icon.tsx";
import { canWrite } from "../wiki.ts";
import { labelOf } from "../words.ts";
import { CoverageMap } from "./CoverageMap.tsx";
import { FindingForm } from "./Findings.tsx";
import { Slider } from "./Slider.tsx";
import { type Exploration, isEmpty, STATUS_LABELS, winningRule, worstStatus } from "./settings.ts";

/** The sliders, what they lead to, and the way to keep what was seen. */
export function Explorer(exploration: Exploration) {
  const { node, settings, change } = exploration;
  const rule = winningRule(node, settings);
  const hasSliders = node.variables.length > 0;
  return (
    <section class="explorer" aria-label="Explore" data-sliders={hasSliders}>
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
        {(hasSliders || rule?.note) && <Verdict rule={rule} />}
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
              {status !== "neutral" && (
                <span class="badge" role="img" aria-label={STATUS_LABELS[status]} title={STATUS_LABELS[status]}>
                  <Icon name={status} />
                </span>
              )}
            </dt>
            <dd data-long={card.value.length > 40}>{card.value}</dd>
          </div>
        );
      })}
    </dl>
  );
}

function Verdict({ rule }: { rule?: Rule }) {
  if (!rule) {
    return (
      <p class="verdict">
        <b>Unexplored</b> No rule covers these settings yet.
      </p>
    );
  }
  return (
    <p class="verdict">
      <b>{isEmpty(rule.when) ? "Baseline" : `When ${Object.values(rule.when).join(" + ")}`}</b> {rule.note}
    </p>
  );
}
