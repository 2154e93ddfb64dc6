package merge

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

func noLines(string, string, string, bool) (string, bool) { return "", false }

// Whatever two people add and retract, both orders keep every addition and every retraction.
func TestRecordsMergeInEitherOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for round := range 300 {
		base, sides, want := okf.Fields{{Key: "title", Value: okf.Text("A")}}, [2]okf.Fields{}, map[string][]string{}
		sides[0], sides[1] = base, base
		add := func(fields *okf.Fields, key, text string) {
			*fields = fields.With(key, okf.List(append(slices.Clone(fields.Get(key).Items), okf.Text(text))...))
		}
		for i := range random.IntN(10) {
			key, text := okf.RecordedKeys()[random.IntN(3)], fmt.Sprint("entry ", i)
			isOld, has := random.IntN(2) == 0, [2]bool{random.IntN(3) > 0, random.IntN(3) > 0}
			if isOld {
				add(&base, key, text)
			}
			for side := range sides {
				if has[side] {
					add(&sides[side], key, text)
				}
			}
			if isOld && has[0] && has[1] || !isOld && (has[0] || has[1]) {
				want[key] = append(want[key], text)
			}
		}
		for first := range sides {
			text, ok := Nodes(okf.Render(base, "Body\n"), okf.Render(sides[first], "Body\n"), okf.Render(sides[1-first], "Body\n"), noLines)
			for _, key := range okf.RecordedKeys() {
				if got := okf.Parse(text).Frontmatter.Get(key).Strings(); !ok || !slices.Equal(slices.Sorted(slices.Values(got)), want[key]) {
					t.Fatalf("round %d: %s is %q, want %q (merged: %v)", round, key, got, want[key], ok)
				}
			}
		}
	}
}
