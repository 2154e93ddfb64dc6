// Nodes with what the demo lacks.

export const SAMPLER = `---
title: Sampler
type: concept
description: A page with a little of everything.
tags: [samples, markdown]
---
# Sampler

See [the fates of alerts](../on-call-load.md#cut-pages-before-you-add-people), [[Ghost]] and <https://example.com/away>.[^1]

> [!WARNING]
> Mind the \`gap\`.

## Code

\`\`\`go
// Answer is not in doubt.
func Answer() (int, string) { return 42, "yes" }
\`\`\`

## Table

| Left | Right |
| --- | --: |
| one | 1 |

- [x] Done
- [ ] Not done

![A large drawing](drawing.svg) ![A lost drawing](lost.png)

[^1]: A footnote.
`;

/** Too large to come inside the page. */
export const DRAWING = `<svg xmlns="http://www.w3.org/2000/svg" width="120" height="40"><!-- ${"padding ".repeat(40_000)} --><rect width="120" height="40" fill="teal"/></svg>`;

export const MANY_VARIABLES = `---
title: Many variables
variables:
${Array.from({ length: 12 }, (_, index) => `  v${index}: [low, middle, high]`).join("\n")}
rules:
  - when: {v11: high}
    outcomes: {risk: {value: Grave, status: danger}}
---
Twelve variables make half a million combinations.
`;

export const withWidget = (html: string) => ({
  "wiki/probe.md": "---\ntitle: Probe\nwidgetId: Widget_probe\nvariables: {size: [small, large]}\n---\nText.\n",
  "widgets/Widget_probe.html": html,
});
