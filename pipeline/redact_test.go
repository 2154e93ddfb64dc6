package pipeline_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/host"
	"github.com/okfwiki/okfwiki/pipeline/internal/plugintest"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

func content(p pipeline.Proposal) string {
	p.Steps = nil
	return fmt.Sprintf("%+v", p)
}

func TestRedactionHoldsWhereverItsStageStands(t *testing.T) {
	doc, _ := pipeline.Parse("a.md", "# Plan hunter2\n\nThe password is hunter2.\n")
	quote := []okf.Diagnostic{{Severity: okf.SeverityNote, Message: "saw hunter2"}}
	p := open(t,
		host.Spec{Name: "witness", Command: plugintest.Command("witness")},
		scripted(t, "owner", map[string]stage.Patch{"a.md": {Set: fields("owner", okf.Text("hunter2")).With("team", okf.Text("ops"))}}),
		scripted(t, "footer", map[string]stage.Patch{"a.md": {Body: new(doc.Body + "Footer\n"), Diagnostics: quote}}),
		scripted(t, "redact", map[string]stage.Patch{"a.md": {Body: new("# Plan X\n\nThe password is X.\nFooter\n"), Remove: []string{"owner"}, Redacted: true}}),
		tag("last", 0),
	)
	got := run(t, p, doc)[0]
	if text := content(got); strings.Contains(text, "hunter2") || !got.Redacted || got.Failed() {
		t.Fatal(text)
	}
	if !strings.HasPrefix(got.Frontmatter.Text("seen"), "Plan X|") || got.Frontmatter.Text("title") != "Plan X" || !got.Frontmatter.Has("team") || !got.Frontmatter.Has("last") {
		t.Error("the other stages' work is missing:", got.Frontmatter)
	}
	var order []string
	for _, step := range got.Steps {
		order = append(order, step.Stage)
	}
	if got, want := strings.Join(order, " "), "witness owner footer redact witness owner last"; got != want {
		t.Errorf("the stages ran as %q, want %q", got, want)
	}
}

func TestRejectedDocumentHasNoContent(t *testing.T) {
	doc, _ := pipeline.Parse("a.md", "# hunter2\n")
	p := open(t,
		scripted(t, "quote", map[string]stage.Patch{"a.md": {Diagnostics: []okf.Diagnostic{{Severity: okf.SeverityNote, Message: "saw hunter2"}}}}),
		scripted(t, "gate", map[string]stage.Patch{"a.md": {Reject: "it is\nconfidential"}, "blank.md": {Reject: "\n"}}),
		tag("last", 0),
	)
	got := run(t, p, doc, stage.Document{Path: "blank.md"})
	if text := content(got[0]); got[0].Rejection != "it is confidential" || strings.Contains(text, "hunter2") || len(got[0].Steps) != 2 {
		t.Error(text)
	}
	if got[1].Rejection == "" {
		t.Error("a blank reason let the document through")
	}
}
