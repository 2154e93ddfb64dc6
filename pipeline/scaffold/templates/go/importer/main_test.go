package main

import (
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/stagetest"
)

func TestQuestionsBecomeHeadings(t *testing.T) {
	imported := stagetest.StartImporter(t, plugin, "").Run(t, "raw/Leave.faq", "Q: Who approves it?\nA: Your lead.\n")
	want := "# Leave\n\n## Who approves it?\n\nYour lead.\n"
	if got := imported.Documents[0].Markdown; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
