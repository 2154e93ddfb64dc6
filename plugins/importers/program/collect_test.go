package program

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestChoosesAmongTheFilesThatAProgramLeaves(t *testing.T) {
	for _, tt := range []struct {
		left, want string
		warnings   int
	}{
		{"", "printed", 0},
		{"page.txt", "page.txt", 0},
		{"doc.md log.txt", "doc.md", 0},
		{"1.md 2.md", "2.md", 1},
	} {
		files, dir := fstest.MapFS{}, t.TempDir()
		for name := range strings.FieldsSeq(tt.left) {
			files[name] = &fstest.MapFile{Data: []byte(name)}
		}
		if err := os.CopyFS(dir, files); err != nil {
			t.Fatal(err)
		}
		imported, err := collect([]byte("printed"), dir)
		if err != nil || imported.Documents[0].Markdown != tt.want || len(imported.Diagnostics) != tt.warnings {
			t.Errorf("with %q: got %+v, %v; want %q and %d warnings", tt.left, imported, err, tt.want, tt.warnings)
		}
	}
}
