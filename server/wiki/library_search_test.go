package wiki

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func BenchmarkSearchNotes(b *testing.B) {
	root := b.TempDir()
	for i := range 10_000 {
		dir := filepath.Join(root, "03-permanent-notes", fmt.Sprint("area-", i%20))
		note := strings.Repeat(fmt.Sprintf("Note %d says that small habits, kept up for years, outweigh a great effort.\n", i), 40)
		if err := os.MkdirAll(dir, 0o755); err != nil {
			b.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".md")), []byte(note), 0o644); err != nil {
			b.Fatal(err)
		}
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
