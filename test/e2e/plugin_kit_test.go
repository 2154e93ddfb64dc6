package e2e

import (
	"encoding/json"
	"fmt"
	"testing"
)

type conformance struct {
	Kind, Name string
	Failed     int
}

// pluginTest puts --json first, since the flags after a command are that command's.
func (w *wiki) pluginTest(arguments ...string) conformance {
	w.t.Helper()
	stdout, _ := w.run(0, append([]string{"plugin", "test", "--json"}, arguments...)...)
	var result conformance
	must(w.t, json.Unmarshal([]byte(stdout), &result))
	return result
}

func TestBuiltInStagesKeepTheContract(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	for _, name := range []string{"classify", "variables", "metrics", "widget", "preserve"} {
		equal(t, name, w.pluginTest(binary, "__plugin", name), conformance{"stage", name, 0})
	}
}

func TestPluginTestFailsWhatIsNoPlugin(t *testing.T) {
	t.Parallel()
	stdout, _ := newWiki(t, nil).run(1, "plugin", "test", binary, "--version")
	contains(t, stdout, "fail  handshake", `printed "okfwiki version`, "remedy: ")
}

func TestPluginNewRefuses(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"mine/notes.txt": "keep"})
	for _, c := range []struct {
		arguments []string
		status    int
		says      string
	}{
		{[]string{"stage", "mine"}, 1, "is not empty"},
		{[]string{"filter", "new"}, 2, "allowed: stage, importer"},
		{[]string{"stage", "new", "--lang", "rust"}, 2, "allowed: go, python"},
		{[]string{"stage", `a "b"`}, 2, "only ASCII letters"},
	} {
		w.untouched(".", func() {
			_, stderr := w.run(c.status, append([]string{"plugin", "new"}, c.arguments...)...)
			contains(t, stderr, c.says)
		})
	}
}

func TestTableVariablesExample(t *testing.T) {
	t.Parallel()
	program := newFolder(t, nil).addProgram("table-variables.exe", "./plugins/examples/table-variables")
	w := newWiki(t, files{
		"okfwiki.yaml": fmt.Sprintf("stages:\n  - command: [%q]\n  - use: metrics\n  - use: preserve\n", program),
		"raw/a.md":     playbook + "\n## Dials\n\n| Variable | Options |\n|-|-|\n| Pager load | Light, Heavy |\n",
	})
	equal(t, "its checks", w.pluginTest(program), conformance{"stage", "table-variables", 0})
	w.ingest(0, "--trust")
	equal(t, "variables", w.connect().node("a").Variables, variables{"pager_load": {"Light", "Heavy"}})
}
