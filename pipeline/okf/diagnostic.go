package okf

import (
	"fmt"
	"strings"
)

// Severity says how much a [Diagnostic] matters.
type Severity string

// The severities. An error fails the document or the check that it is about.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
	SeverityNote    Severity = "note"
)

// A Diagnostic is a problem with content, reported as data.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	// Code names the cause in kebab-case. Reports group by it.
	Code    string `json:"code"`
	Message string `json:"message"`
	// Remedy says what the reader can do about it.
	Remedy string `json:"remedy,omitempty"`
	// Path is relative to the root, and Line counts from 1.
	Path string `json:"path,omitempty"`
	Line int    `json:"line,omitempty"`
	// Stage is the stage that reported or caused it, if any.
	Stage string `json:"stage,omitempty"`
}

// Error formats d as "path:line: message; remedy", so that a diagnostic can
// travel as an error and be found again with errors.As.
func (d Diagnostic) Error() string {
	var b strings.Builder
	switch {
	case d.Path != "" && d.Line > 0:
		fmt.Fprintf(&b, "%s:%d: ", d.Path, d.Line)
	case d.Path != "":
		fmt.Fprintf(&b, "%s: ", d.Path)
	case d.Line > 0:
		fmt.Fprintf(&b, "line %d: ", d.Line)
	}
	b.WriteString(d.Message)
	if d.Remedy != "" {
		b.WriteString("; " + d.Remedy)
	}
	return b.String()
}
