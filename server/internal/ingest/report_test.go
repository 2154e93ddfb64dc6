package ingest

import "testing"

func TestSummaryTellsNoSourcesFromNoneReached(t *testing.T) {
	for remaining, want := range []string{"no sources", "none ingested"} {
		if got := (&Report{Remaining: remaining}).Summary(); got != want {
			t.Errorf("with %d remaining, got %q, want %q", remaining, got, want)
		}
	}
}
