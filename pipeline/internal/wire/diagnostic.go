package wire

import (
	"errors"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	pb "github.com/okfwiki/okfwiki/proto/okfwiki/plugin/v1"
)

// EncodeDiagnostic returns the message for a diagnostic. Its path and stage are
// left for the host to fill in.
func EncodeDiagnostic(d okf.Diagnostic) *pb.Diagnostic {
	severity := pb.Severity_SEVERITY_WARNING
	switch d.Severity {
	case okf.SeverityError:
		severity = pb.Severity_SEVERITY_ERROR
	case okf.SeverityNote:
		severity = pb.Severity_SEVERITY_NOTE
	default:
	}
	return &pb.Diagnostic{Severity: severity, Code: UTF8(d.Code), Message: UTF8(d.Message), Remedy: UTF8(d.Remedy), Line: int32(d.Line)}
}

// DecodeDiagnostic is the reverse of [EncodeDiagnostic].
func DecodeDiagnostic(d *pb.Diagnostic) okf.Diagnostic {
	severity := okf.SeverityWarning
	switch d.GetSeverity() {
	case pb.Severity_SEVERITY_ERROR:
		severity = okf.SeverityError
	case pb.Severity_SEVERITY_NOTE:
		severity = okf.SeverityNote
	default:
	}
	return okf.Diagnostic{Severity: severity, Code: d.GetCode(), Message: d.GetMessage(), Remedy: d.GetRemedy(), Line: int(d.GetLine())}
}

// Failure returns the diagnostic that a plugin's error holds, so that its code,
// line and remedy reach the report, or else one with the given code.
func Failure(err error, code string) okf.Diagnostic {
	diagnostic, ok := errors.AsType[okf.Diagnostic](err)
	if !ok {
		diagnostic.Code, diagnostic.Message = code, err.Error()
	}
	diagnostic.Severity = okf.SeverityError
	return diagnostic
}

// UTF8 makes a file name or a message fit for a protobuf string.
func UTF8(s string) string { return strings.ToValidUTF8(s, "\uFFFD") }
