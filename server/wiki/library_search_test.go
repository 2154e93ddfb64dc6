package wiki

import (
	"fmt"
	"strings"
	"testing"

	"github.com/okfwiki/okfwiki/server/internal/testkit"
)

func BenchmarkSearchNotes(b *testing.B) {
	testkit.IsolateCache(b)
	root := b.TempDir()
	for i := range 10_000 {
		note := strings.Repeat(fmt.Sprintf("Note %d says that small habits, kept up for years, outweigh a great effort.\n", i), 40)
		testkit.Write(b, root, fmt.Sprintf("03-permanent-notes/area-%d/%d.md", i%20, i), note)
	}
	w, err := Open(Options{Root: root})
	if err != nil {
		b.Fatal(err)
	}
	defer w.Close()
	for _, query := range []string{"habits", "zebra", "(?i)zebra|giraffe", `\w+ing zebra`, `[A-Z]{5}`} {
		b.Run(query, func(b *testing.B) {
			for b.Loop() {
				if _, err := w.SearchNotes(b.Context(), NoteSearchRequest{Query: query}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
