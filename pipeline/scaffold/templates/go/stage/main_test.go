package main

import (
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/stagetest"
)

func TestReadingTime(t *testing.T) {
	result := stagetest.Start(t, plugin, "words_per_minute: 2").Run(t, "Page the engineer on call.")
	if got := result.Frontmatter.Text("reading_minutes"); got != "3" {
		t.Errorf("reading_minutes is %q, want 3", got)
	}
}
