package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/wiki"
)

// A summary is an ingest's report as a person reads it.
type summary struct {
	*wiki.Report
	took time.Duration
}

func (s summary) String() string {
	var b strings.Builder
	for _, document := range s.Documents {
		if document.Steps != nil {
			writeSteps(&b, document)
		}
		if document.Diff != "" {
			fmt.Fprintf(&b, "%s %s\n%s\n", document.Status, document.Source, document.Diff)
		}
	}
	if s.Stages != nil {
		writeTimes(&b, s.Report)
	}
	b.WriteString(s.problems())
	if s.DryRun {
		b.WriteString("Dry run, nothing written: ")
	}
	b.WriteString(s.Summary())
	if s.Remaining > 0 {
		fmt.Fprintf(&b, ", %d not reached", s.Remaining)
	}
	if s.took > 0 {
		fmt.Fprintf(&b, " (%.2f s)", s.took.Seconds())
	}
	if len(s.Documents) == 0 && s.Remaining == 0 {
		b.WriteString("\nOnly raw/ is read. Move documents there, or name files or another folder to copy from: okfwiki ingest PATH")
	}
	return b.String()
}

// A cause is the diagnostics that have one remedy.
type cause struct {
	severity     okf.Severity
	code, remedy string
}

// problems groups the diagnostics by cause, so that the gravest end up nearest
// the prompt.
func (s summary) problems() string {
	groups := map[cause][]string{}
	for _, document := range s.Documents {
		for _, d := range document.Diagnostics {
			key := cause{d.Severity, d.Code, d.Remedy}
			d.Remedy = ""
			groups[key] = append(groups[key], d.Error())
		}
	}
	for _, orphan := range s.Orphans {
		key, line := cause{okf.SeverityNote, "vanished-source", "put the source back, or delete the node with --prune"}, orphan.Path+": was "+orphan.Source
		if orphan.Pruned {
			key = cause{okf.SeverityNote, "pruned", ""}
		} else if orphan.Kept != "" {
			key, line = cause{okf.SeverityNote, "not-pruned", ""}, orphan.Path+": "+orphan.Kept
		}
		groups[key] = append(groups[key], line)
	}
	gravity := []okf.Severity{okf.SeverityNote, okf.SeverityWarning, okf.SeverityError}
	var b strings.Builder
	for _, key := range slices.SortedFunc(maps.Keys(groups), func(a, b cause) int {
		return cmp.Or(slices.Index(gravity, a.severity)-slices.Index(gravity, b.severity), cmp.Compare(a.code, b.code), cmp.Compare(a.remedy, b.remedy))
	}) {
		key.write(&b, groups[key])
	}
	return b.String()
}

func (c cause) write(b *strings.Builder, lines []string) {
	shown := 5
	if c.severity == okf.SeverityError {
		shown = 25
	}
	fmt.Fprintf(b, "%s: %s (%d)\n", c.severity, strings.ReplaceAll(c.code, "-", " "), len(lines))
	for _, line := range lines[:min(len(lines), shown)] {
		fmt.Fprintf(b, "  %s\n", strings.ReplaceAll(line, "\n", "\n    "))
	}
	if more := len(lines) - shown; more > 0 {
		fmt.Fprintf(b, "  … and %d more; --json lists them all\n", more)
	}
	if c.remedy != "" {
		fmt.Fprintf(b, "  → %s\n", c.remedy)
	}
	b.WriteString("\n")
}
