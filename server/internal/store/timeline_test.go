package store

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/server/internal/testkit"
)

func logLines(date, action string, count int) string {
	return strings.Repeat(LogEntry{date, action, "a", "A"}.line()+"\n", count)
}

func TestTimelineFoldsBigBatches(t *testing.T) {
	s := open(t, map[string]string{"log.md": logLines("d1", "ingest", 2) + logLines("d2", "ingest", 5000) + logLines("d2", "update", 3) +
		logLines("d2", "finding", 1) + logLines("d2", "update", batchFrom) + logLines("d2", "rule", batchFrom)})
	events, err := new(Timeline).Events(s)
	var got []string
	for _, event := range events[batchFrom-1:] {
		got = append(got, fmt.Sprint(event.Date, " ", event.Action, " ", event.Count))
	}
	want := []string{"d2 rule 0", "d2 update 10", "d2 finding 0", "d2 ingest 5003", "d1 ingest 0", "d1 ingest 0"}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestAFollowedLogReadsLikeAFreshOne(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	s, log := open(t, nil), ""
	var following Timeline
	for step := range 120 {
		switch random.IntN(8) {
		case 0:
			log = log[:random.IntN(len(log)+1)]
		case 1:
			log = logLines("d0", "link", 1) + log
		default:
			log += logLines("d1", []string{"ingest", "update", "rule"}[random.IntN(3)], []int{1, 4, 900}[random.IntN(3)])
		}
		testkit.Write(t, s.dir, "log.md", log)
		got, err := following.Events(s)
		want, _ := new(Timeline).Events(s)
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("step %d: %v\n%s", step, err, cmp.Diff(want, got))
		}
	}
}
