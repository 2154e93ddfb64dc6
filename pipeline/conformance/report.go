package conformance

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// The outcomes of a check.
const (
	Pass = "pass"
	Fail = "fail"
	Skip = "skip"
)

// A Report is the outcome of each check. It ends early if the plugin does not start.
type Report struct {
	// Kind is "stage" or "importer", or empty if the program is neither.
	Kind   string   `json:"kind,omitempty"`
	Name   string   `json:"name,omitempty"`
	Failed int      `json:"failed"`
	Checks []Result `json:"checks"`
}

// A Result is the outcome of one check.
type Result struct {
	Name    string `json:"name"`
	Status  string `json:"status"`
	Problem string `json:"problem,omitempty"`
	Remedy  string `json:"remedy,omitempty"`
}

func (r *Report) add(c check, err error) {
	result := Result{Name: c.name, Status: Pass}
	if errors.Is(err, errNoSamples) {
		result.Status, result.Problem, result.Remedy = Skip, err.Error(), "name one with --sample"
	} else if err != nil {
		if d, ok := errors.AsType[okf.Diagnostic](err); ok {
			d.Remedy = "" // it is meant for the plugin's user
			err = d
		}
		result.Status, result.Problem, result.Remedy = Fail, err.Error(), c.remedy
		r.Failed++
	}
	r.Checks = append(r.Checks, result)
}

func (r *Report) String() string {
	var text strings.Builder
	counts := map[string]int{}
	for _, c := range r.Checks {
		counts[c.Status]++
		fmt.Fprintf(&text, "%s  %s", c.Status, c.Name)
		switch c.Status {
		case Fail:
			fmt.Fprintf(&text, "\n      %s\n      remedy: %s", c.Problem, c.Remedy)
		case Skip:
			fmt.Fprintf(&text, " (%s; %s)", c.Problem, c.Remedy)
		}
		text.WriteString("\n")
	}
	subject := strings.TrimSpace(cmp.Or(r.Kind, "program") + " " + r.Name)
	fmt.Fprintf(&text, "%s: %d passed, %d failed, %d skipped\n", subject, counts[Pass], counts[Fail], counts[Skip])
	return text.String()
}
