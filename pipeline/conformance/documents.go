package conformance

import (
	"fmt"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// playbook has every part that a stage can ask for.
const playbook = `# On call

Page the [second line](escalation.md) after ten minutes.

## Variables

- **Team size**: Small / Medium / Large

| Variable | Options |
| --- | --- |
| Follow the sun | Yes / No |

## Metrics

- **Time to answer**: Five minutes

~~~sh
uptime
~~~
`

const oddFrontmatter = `---
title: 1.0
tags: one
owner:
reviewed: 2024-02-29
nested: {list: [[], {}, ~, 010, true], "": ""}
---
Text without a heading.
`

const records = `---
variables: {size: [S, L]}
findings: [{text: Small teams burn out first., settings: {size: S}}]
rules: [{when: {size: L}, outcomes: {load: {value: Low, status: good}}}]
relations: [{type: related, id: escalation}]
pinned_views: [{name: pages, spec: {source: pages, limit: 10}}]
---
`

const cjk = "# 值班手册 🚨\n\n- **规模**：小／中／大\n\n当番は十分以内に応答する。\n\n## مقاييس\n\nGröße, e\u0301, 한국어\n"

func parse(path, markdown string) stage.Document {
	doc, _ := pipeline.Parse(path, okf.Normalize(markdown))
	return doc
}

// ordinaryDocuments differ in every part, so that a mix-up shows.
func ordinaryDocuments(samples []Sample) []stage.Document {
	var docs []stage.Document
	for _, sample := range samples {
		docs = append(docs, parse(sample.Path, sample.Content))
	}
	docs = append(docs, parse("raw/ops/On Call.md", playbook))
	for n := range concurrentCalls - 1 {
		text := fmt.Sprintf("---\ntags: [team-%d]\n---\n# Incident %[1]d\n\n- **Severity %[1]d**: Low / High\n\n%s\n", n, strings.Repeat("The queue grew. ", 100*n))
		docs = append(docs, parse(fmt.Sprintf("raw/incidents/%d.md", n), text))
	}
	return docs
}

func hugeDocument() stage.Document {
	const line = "2024-02-29 12:00:00 The queue grew, and the engineer on call was paged.\n"
	return parse("raw/huge.md", "# Log\n\n~~~\n"+strings.Repeat(line, overGRPCLimit/len(line))+"~~~\n")
}

// recordedDocument is one whose records an earlier stage has carried over.
func recordedDocument() stage.Document {
	doc := parse("raw/recorded.md", records+playbook)
	doc.Previous = &stage.Node{Kept: doc.Frontmatter.Without(okf.KeyVariables, okf.KeyTitle)}
	return doc
}
