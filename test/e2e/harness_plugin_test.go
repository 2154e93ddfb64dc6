package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

var buildTeamPlugin = sync.OnceValues(func() (string, error) {
	program := filepath.Join(filepath.Dir(binary), "team.exe")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", program, "./teamplugin").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return program, nil
})

// withTeamPlugin returns a wiki that has teamplugin as tools/team.exe.
func withTeamPlugin(t *testing.T, config string, content files) *wiki {
	t.Helper()
	program, err := buildTeamPlugin()
	must(t, err)
	w := newWiki(t, content)
	w.writeAll(files{"okfwiki.yaml": config, "tools/words.txt": "one\n"})
	must(t, os.Link(program, w.path("tools/team.exe")))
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
