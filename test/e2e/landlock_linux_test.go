package e2e

import (
	"fmt"
	"testing"
)

func TestPluginWritesOnlyWhereItMay(t *testing.T) {
	t.Parallel()
	w := withTeamPlugin(t, "", files{"raw/a.md": "# A\n", "out/keep": ""})
	w.write("okfwiki.yaml", teamStage(fmt.Sprintf("    write: [out]\n    options: { inspect: [%q, %q, %q, %q, %q, %q] }\n",
		"$TMPDIR/scratch", "$OKFWIKI_CACHE_DIR/cache", w.path("out/granted"), w.path("raw/a.md"), w.home.path("home"), "own")))
	confined := runJSON[struct{ Confined bool }](w.trust(), 0, "plugin", "list").Confined
	w.ingest(0)
	node := w.read("wiki/a.md")
	contains(t, node, "wrote_scratch", "wrote_cache", "wrote_granted")
	// Without Landlock the list must not claim it.
	for _, forbidden := range []string{"wrote_a.md", "wrote_home", "wrote_own"} {
		equal(t, forbidden, w.holds("wiki/a.md", forbidden), !confined)
	}
}
