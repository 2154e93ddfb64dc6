package host

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/okfwiki/okfwiki/pipeline/internal/wire"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	pb "github.com/okfwiki/okfwiki/proto/okfwiki/plugin/v1"
)

// The limits of what a plugin can report about one document.
const (
	maxDiagnostics = 50
	maxCodeBytes   = 64
	maxTextBytes   = 1000
)

// failure returns an error diagnostic that says what the plugin did.
func (l *launcher) failure(code, did, remedy string) okf.Diagnostic {
	return okf.Diagnostic{
		Severity: okf.SeverityError,
		Code:     code,
		Message:  fmt.Sprintf("the %s %s %s", l.spec.Name, l.role, printable(did, maxTextBytes)),
		Remedy:   remedy,
		Stage:    l.spec.Name,
	}
}

// diagnostics makes a plugin's own diagnostics fit for the report.
func (l *launcher) diagnostics(messages []*pb.Diagnostic) []okf.Diagnostic {
	if len(messages) > maxDiagnostics {
		messages = abridge(messages)
	}
	return wire.Each(messages, func(message *pb.Diagnostic) okf.Diagnostic {
		d := wire.DecodeDiagnostic(message)
		d.Code = cmp.Or(printable(d.Code, maxCodeBytes), "plugin-report")
		d.Message = cmp.Or(printable(d.Message, maxTextBytes), "no reason given")
		d.Remedy = printable(d.Remedy, maxTextBytes)
		d.Line = max(d.Line, 0)
		d.Stage = l.spec.Name
		return d
	})
}

func reasons(given []string) []string {
	return wire.Each(given[:min(len(given), maxDiagnostics)], func(reason string) string { return printable(reason, maxTextBytes) })
}

// rejection keeps a reason that has nothing printable from reading as consent.
func rejection(reason string) string {
	if reason == "" {
		return ""
	}
	return cmp.Or(printable(reason, maxTextBytes), "no reason given")
}

// abridge keeps the first diagnostics, and counts the rest in one more. That is
// an error if one of them was, so that the document still fails.
func abridge(messages []*pb.Diagnostic) []*pb.Diagnostic {
	kept, rest := messages[:maxDiagnostics], messages[maxDiagnostics:]
	summary := &pb.Diagnostic{
		Severity: pb.Severity_SEVERITY_NOTE,
		Code:     "too-many-diagnostics",
		Message:  fmt.Sprintf("%d more diagnostics were left out", len(rest)),
	}
	if i := slices.IndexFunc(rest, func(d *pb.Diagnostic) bool { return d.GetSeverity() == pb.Severity_SEVERITY_ERROR }); i >= 0 {
		summary.Severity = pb.Severity_SEVERITY_ERROR
		summary.Message += ", among them this error: " + rest[i].GetMessage()
	}
	return append(slices.Clip(kept), summary)
}

// printable returns a plugin's text as one short line that cannot steer a
// terminal.
func printable(text string, limit int) string {
	if len(text) > limit {
		text = okf.Truncate(text, limit) + "…"
	}
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text))
}
