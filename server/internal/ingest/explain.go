package ingest

import (
	"fmt"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A Step is what one stage did to one document.
type Step struct {
	Stage   string   `json:"stage"`
	Changes []string `json:"changes"`
	Reasons []string `json:"reasons,omitempty"`
	// Diff is that of the body.
	Diff string `json:"diff,omitempty"`
}

// A StageTime is how long the calls to one stage took. Calls overlap, so the
// sum can be more than the whole ingest's time.
type StageTime struct {
	Stage     string  `json:"stage"`
	Documents int     `json:"documents"`
	Seconds   float64 `json:"seconds"`
}

// explain adds a job's steps to its document, and their times to the report.
func (r *run) explain(j *job) {
	for i, step := range j.steps {
		at := slices.IndexFunc(r.report.Stages, func(s StageTime) bool { return s.Stage == step.Stage })
		if at < 0 {
			at, r.report.Stages = len(r.report.Stages), append(r.report.Stages, StageTime{Stage: step.Stage})
		}
		r.report.Stages[at].Documents++
		r.report.Stages[at].Seconds += step.Took.Seconds()

		// The output ends up in logs, so it shows nothing that a stage takes out.
		withholds := func(later pipeline.Step) bool { return later.Patch.Redacted || later.Patch.Reject != "" }
		switch {
		case step.Undone:
		case slices.ContainsFunc(j.steps[i+1:], withholds):
			j.Steps = append(j.Steps, Step{Stage: step.Stage, Changes: []string{"not shown, since a later stage withheld the original"}})
		default:
			j.Steps = append(j.Steps, describeStep(step))
		}
	}
}

func describeStep(step pipeline.Step) Step {
	const maxValueBytes = 200
	patch := step.Patch
	described := Step{Stage: step.Stage, Changes: []string{}, Reasons: patch.Reasons}
	add := func(format string, arguments ...any) {
		described.Changes = append(described.Changes, fmt.Sprintf(format, arguments...))
	}
	for _, d := range patch.Diagnostics {
		if d.Severity == okf.SeverityError {
			add("failed: %s", d.Message)
			return described
		}
		described.Reasons = append(described.Reasons, d.Message)
	}
	if patch.Reject != "" {
		add("rejected it: %s", patch.Reject)
		return described
	}
	for _, field := range patch.Set {
		shown := okf.Truncate(string(field.Value.AppendJSON(nil)), maxValueBytes)
		if field.Key == okf.KeyType && patch.Confidence > 0 {
			add("set type: %s, with confidence %.2f", shown, patch.Confidence)
		} else if old, had := step.Frontmatter.Lookup(field.Key); !had || !old.Equal(field.Value) {
			add("set %s: %s", okf.OneLine(field.Key), shown)
		}
	}
	for _, key := range patch.Remove {
		if _, had := step.Frontmatter.Lookup(key); had {
			add("removed %s", okf.OneLine(key))
		}
	}
	if patch.Widget != "" {
		add("installed a widget of %d bytes", len(patch.Widget))
	}
	if patch.Redacted {
		add("redacted it, so the earlier stages ran again")
	} else if patch.Body != nil && *patch.Body != step.Body {
		add("rewrote the body")
		described.Diff = Diff("before", "after", step.Body, *patch.Body)
	}
	return described
}
