package main

import (
	"fmt"
	"strings"

	"github.com/okfwiki/okfwiki/server/wiki"
)

// writeSteps shows what each stage did to a document, and why.
func writeSteps(b *strings.Builder, document wiki.Document) {
	const indent = "\n               "
	fmt.Fprintf(b, "%s (%s)\n", document.Source, document.Status)
	for _, step := range document.Steps {
		lines := append([]string{}, step.Changes...)
		if len(lines) == 0 {
			lines = append(lines, "no change")
		}
		for _, reason := range step.Reasons {
			lines = append(lines, "  why: "+reason)
		}
		for line := range strings.Lines(step.Diff) {
			lines = append(lines, "  "+strings.TrimSuffix(line, "\n"))
		}
		fmt.Fprintf(b, "  %-12s %s\n", step.Stage, strings.Join(lines, indent))
	}
	b.WriteString("\n")
}

func writeTimes(b *strings.Builder, report *wiki.Report) {
	b.WriteString("Time per stage:\n")
	for _, s := range report.Stages {
		fmt.Fprintf(b, "  %-12s %9.1f ms for %d, %.3f ms each\n", s.Stage, s.Seconds*1000, s.Documents, s.Seconds*1000/float64(s.Documents))
	}
	b.WriteString("\n")
}
