package metrics

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stagetest"
)

func describe(result stagetest.Result) string {
	var parts []string
	for _, field := range result.Patch.Set.Get(okf.KeyMetrics).Fields {
		parts = append(parts, field.Key+"="+field.Value.Text)
	}
	return strings.Join(parts, "|")
}

func TestValues(t *testing.T) {
	s := stagetest.Start(t, Stage(), "")
	for _, tt := range [][2]string{
		{"- **Lead Time**: 2 days\n- **Cost:** $5 / seat", "lead_time=2 days|cost=$5 / seat"},
		{"- **Risk**: Low / High", "risk=Low / High"},
		{"- **Uptime** 99.9%\n- **MTTR** — under an hour", "uptime=99.9%|mttr=under an hour"},
		{"- **Churn**: -2%\n- **Delay**: > 5 s", "churn=-2%|delay=> 5 s"},
		{"- **Gain**: *about* `34%`, by [the survey](s.md)", "gain=about 34%, by the survey"},
		{"- **响应时间**：两秒", "响应时间=两秒"},
		{"- **Never** page twice\n- **Speed**:\n  - **p99**: 20 ms", "p99=20 ms"},
		{"| Metric | Target |\n|--|--|\n| **Error rate** | < 1% |\n| Blank | |\n\n- **Cost**: low", "error_rate=< 1%|cost=low"},
		{"| Metric | Now | Target |\n|--|--|--|\n| Errors | 2% | 1% |", ""},
		{"```\n- **Cost**: low\n```", ""},
	} {
		if got := describe(s.Run(t, "## Metrics\n\n"+tt[0])); got != tt[1] {
			t.Errorf("%q gives %q, want %q", tt[0], got, tt[1])
		}
	}
}

func TestSections(t *testing.T) {
	s := stagetest.Start(t, Stage(), "")
	// Each + stands for a bullet that is a metric, and each - for one that is not.
	for _, layout := range []string{
		"-;# Plan;-;## Key Metrics;+;### Speed;+;## Next steps;-",
		"## EXPECTED OUTCOMES:;+;## Risks;-;## KPIs & targets;+",
		"## Key performance indicators;+;## 关键指标;+",
		"## Biometrics;-;## Install metrics-server;-;## Leading indicators of fraud;-",
		"# Metrics playbook;-;## Context;-;## Outcomes;+",
		"# Customer support KPIs;+;## Context;-",
		"# Key metrics;+;## Speed;+;## Variables;-;### Team;-;## Cost;+",
		"# Schema;-;# Metrics that we track;+;## Speed;+",
		"## Outcomes;+;### Inputs;-;#### Input metrics;+",
		"---\nmetrics: {own: kept}\n---;## Metrics;-",
	} {
		lines := strings.Split(layout, ";")
		var want []string
		for i, line := range lines {
			if line == "+" {
				want = append(want, fmt.Sprintf("m%d=x", i))
			}
			if len(line) == 1 {
				lines[i] = fmt.Sprintf("- **M%d**: x", i)
			}
		}
		if got := describe(s.Run(t, strings.Join(lines, "\n"))); got != strings.Join(want, "|") {
			t.Errorf("%q gives %q, want %q", layout, got, want)
		}
	}
}

func TestRepeatedName(t *testing.T) {
	result := stagetest.Start(t, Stage(), "").Run(t,
		"## KPIs\n- **Cost**: low\n\n| KPI | Value |\n|--|--|\n| Cost | low |\n| cost | high |\n")
	if got := describe(result); got != "cost=low" {
		t.Errorf("got %q, want the first value", got)
	}
	if diff := cmp.Diff([]string{"note repeated-metrics:7"}, result.Reported()); diff != "" {
		t.Error(diff)
	}
}

func FuzzMetrics(f *testing.F) {
	f.Add("# KPIs\n- **A** (b): c\n\n|d|e|\n|-|-|\n|f|g|\n## Inputs\n")
	s := stagetest.Start(f, Stage(), "")
	f.Fuzz(func(t *testing.T, text string) {
		seen := map[string]bool{"": true}
		for _, field := range s.Try(stagetest.Document(text)).Patch.Set.Get(okf.KeyMetrics).Fields {
			if seen[field.Key] || field.Value.Text == "" {
				t.Errorf("%q: %q is blank or repeated", field.Key, field.Value.Text)
			}
			seen[field.Key] = true
		}
	})
}
