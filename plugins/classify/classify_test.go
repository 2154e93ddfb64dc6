package classify

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/pipeline/stagetest"
	"github.com/okfwiki/okfwiki/plugins/internal/taxonomy"
)

func describe(patch stage.Patch) string {
	return patch.Set.Text(okf.KeyType) + "/" + patch.Set.Text(okf.KeySubtype)
}

func TestTypes(t *testing.T) {
	s := stagetest.Start(t, Stage(), "")
	for want, texts := range map[string][]string{
		"concept/": {
			"", "# Lunch menu", "# Environment variables", "# 服务网格", "# What is a service mesh?", "# What is a runbook?\nA runbook is a list of steps.",
			"# Idempotency\nAn operation is idempotent if repeating it changes nothing.\n## How it works",
			"# Glossary of banking terms", "# A deep dive into garbage collection", "# Vector clocks\nThey follow a simple pattern.",
		},
		"pattern-analysis/tactical": {
			"# Retry pattern", "# Disk full runbook", "# On-call PLAYBOOK\n## What is on-call?", "# How to rotate a key",
			"# Caching trade-offs", "# Hospital triage playbook",
			"# Queue backlog\nThis playbook says how to drain the queue.",
			"# Code freeze\n## When to use it\n## Steps\n## Rollback",
		},
		"pattern-analysis/strategic": {
			"# Build or buy", "# Cloud strategies", "# Platform roadmap", "# Strategic playbook for AI adoption",
			"# Vendor consolidation playbook\nA multi-year investment that leadership must back.",
		},
		"sector-deepdive/": {
			"# Healthcare sector deep dive", "# AI in banking", "# Retail", "# The shipping industry", "# Insurance: an overview",
			"# Cold chain\nThe industry has few key players.\n## Market size",
		},
	} {
		for _, text := range texts {
			patch := s.Run(t, text).Patch
			if got := describe(patch); got != want {
				t.Errorf("%q is %s, want %s", text, got, want)
			}
			if c := patch.Confidence; c <= 0 || c >= 1 || c != math.Round(c*100)/100 {
				t.Errorf("%q has confidence %v", text, c)
			}
		}
	}
}

func TestOwnTypeWins(t *testing.T) {
	s := stagetest.Start(t, Stage(), "")
	for frontmatter, want := range map[string]string{
		"type: Recipe":                           "/",
		"type: concept":                          "/",
		"type: Pattern-Analysis":                 "/strategic",
		"type: [draft, pattern-analysis]":        "/strategic",
		"type: pattern-analysis\nsubtype: other": "/",
		"type:":                                  "pattern-analysis/strategic",
		"subtype: tactical":                      "pattern-analysis/",
	} {
		patch := s.Run(t, "---\n"+frontmatter+"\n---\n# Pricing strategy").Patch
		if got := describe(patch); got != want || (patch.Confidence > 0) != patch.Set.Has(okf.KeyType) {
			t.Errorf("%q gives %s at %v, want %s", frontmatter, got, patch.Confidence, want)
		}
	}
}

func TestDefaultOption(t *testing.T) {
	for fallback, want := range map[string]string{"note": "note/", "pattern-analysis": "pattern-analysis/tactical"} {
		s := stagetest.Start(t, Stage(), "default: "+fallback)
		if got := describe(s.Run(t, "# Lunch menu").Patch); got != want {
			t.Errorf("with default %s, got %s, want %s", fallback, got, want)
		}
		if got := describe(s.Run(t, "# What is a monad?").Patch); got != "concept/" {
			t.Errorf("default %s overrode the cues: got %s", fallback, got)
		}
	}
}

func TestPathIsACue(t *testing.T) {
	doc := stagetest.Document("# Disk full")
	doc.Path = "raw/runbooks/disk_full.md"
	if got := describe(stagetest.Start(t, Stage(), "").Try(doc).Patch); got != "pattern-analysis/tactical" {
		t.Errorf("got %s", got)
	}
}

func TestConfidenceFollowsEvidence(t *testing.T) {
	s := stagetest.Start(t, Stage(), "")
	previous := 0.0
	for _, text := range []string{"# Lunch", "# Retail playbook", "# Paging playbook", "# Paging playbook\n## Checklist"} {
		confidence := s.Run(t, text).Patch.Confidence
		if confidence <= previous {
			t.Errorf("%q has confidence %v, want more than %v", text, confidence, previous)
		}
		previous = confidence
	}
}

func TestBadCues(t *testing.T) {
	for text, want := range map[string]string{
		"types: [":                         "taxonomy: ",
		"cap: 8":                           "`types` is empty",
		"types: {a: {cues: {heavy: [b]}}}": `a weight of a is "heavy"`,
	} {
		if _, err := parseCues(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestCuesAreForTheDefaultTypes(t *testing.T) {
	parsed, err := parseCues(defaultCues)
	if err != nil {
		t.Fatal(err)
	}
	var got, want []string
	for _, class := range parsed.types {
		got = append(got, class.name)
		for _, subtype := range class.subtypes {
			got = append(got, subtype.name)
		}
	}
	for _, known := range taxonomy.Default() {
		want = append(append(want, known.Name), known.Subtypes.Names()...)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the cues are for %q, and the default types are %q", got, want)
	}
}

func BenchmarkClassify(b *testing.B) {
	s := stagetest.Start(b, Stage(), "")
	doc := stagetest.Document("# Paging\n" + strings.Repeat("## Steps\nThe engineer on call checks the alert and decides how to respond.\n", 30))
	for b.Loop() {
		s.Try(doc)
	}
}
