import { useState } from "preact/hooks";
import type { Rule } from "../types.ts";
import { Empty } from "../ui/Feedback.tsx";
import { labelOf } from "../words.ts";
import { Badge } from "./Badge.tsx";
import { Add, Restore, Retract } from "./Records.tsx";
import { RuleForm } from "./RuleForm.tsx";
import { type Exploration, isEmpty, winningRule, worstStatus } from "./settings.ts";

export function Rules(exploration: Exploration) {
  const [isAdding, setAdding] = useState(false);
  const { rules } = exploration.node;
  return (
    <>
      <div class="panel-head">
        <p>The first rule that matches the sliders decides the outcomes.</p>
        <Add noun="rule" isAdding={isAdding} onChange={setAdding} />
      </div>
      {isAdding && <RuleForm {...exploration} onDone={() => setAdding(false)} />}
      {rules.length === 0 && !isAdding && <Empty title="No rules yet" />}
      <ul class="records">
        {rules.map((rule) => (
          <RuleItem key={JSON.stringify(rule)} {...exploration} rule={rule} />
        ))}
      </ul>
    </>
  );
}

function RuleItem({ rule, ...exploration }: Exploration & { rule: Rule }) {
  const { node, settings } = exploration;
  const { when, outcomes, note } = rule;
  return (
    <li>
      <div class="record-foot">
        {isEmpty(when) ? <span class="chip">Baseline</span> : <Restore {...exploration} saved={when} />}
        {rule === winningRule(node, settings) && <span class="in-effect">In effect</span>}
        <Retract id={node.id} noun="rule" which={{ rule: { when, outcomes, note } }} />
      </div>
      {!rule.can_fire && <p class="refusal">This rule cannot fire: {rule.problem}</p>}
      <ul class="effects">
        {rule.cards
          .filter((card) => card.name in outcomes)
          .map((card) => (
            <li key={card.name} data-status={worstStatus([card])}>
              <Badge status={worstStatus([card])} />
              <span>
                {labelOf(card.name)} <b>{card.value}</b>
              </span>
            </li>
          ))}
      </ul>
      {note && <p class="record-note">{note}</p>}
    </li>
  );
}
