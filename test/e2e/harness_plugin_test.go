package e2e

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
)

// builds holds, for each package, a func() error that builds it once.
var builds sync.Map

// addProgram puts the program of a package of this repository in the folder, and returns its path.
func (f folder) addProgram(name, pkg string) string {
	f.t.Helper()
	built := filepath.Join(filepath.Dir(binary), filepath.Base(pkg)+".exe")
	build, _ := builds.LoadOrStore(pkg, sync.OnceValue(func() error {
		_, _ = filepath.Glob(filepath.Join(checkout, pkg, "*")) // so that `go test` notices a change
		return goBuild(pkg, built, "-ldflags=-s -w")
	}))
	must(f.t, build.(func() error)())
	must(f.t, os.MkdirAll(filepath.Dir(f.path(name)), 0o755))
	must(f.t, os.Link(built, f.path(name)))
	return f.path(name)
}

const teamPlugin = "./test/e2e/teamplugin"

// withTeamPlugin returns a wiki that has teamplugin as tools/team.exe.
func withTeamPlugin(t *testing.T, config string, content files) *wiki {
	t.Helper()
	w := newWiki(t, content)
	w.writeAll(files{"okfwiki.yaml": config, "tools/words.txt": "one\n"})
	w.addProgram("tools/team.exe", teamPlugin)
	return w
}

// teamStage lists the default stages with the team's after widget. keys are more of its entry.
func teamStage(keys string) string {
	return "stages:\n  - classify\n  - variables\n  - metrics\n  - widget\n  - command: [./tools/team.exe]\n" + keys + "  - preserve\n"
}

func (w *wiki) trust() *wiki {
	w.t.Helper()
	w.run(0, "plugin", "trust", "--yes")
	return w
}
