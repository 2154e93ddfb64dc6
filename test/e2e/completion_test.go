package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// What the last line of a completion tells the shell to add.
const andFiles, andNothing, andFolders = ":0", ":4", ":16"

// complete returns the lines that a shell gets for Tab at the end of a line.
func (w *wiki) complete(line string) []string {
	w.t.Helper()
	stdout, _ := w.run(0, append([]string{"__complete"}, strings.Split(line, " ")...)...)
	return strings.Split(strings.TrimSpace(stdout), "\n")
}

func TestCompletion(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{
		"wiki/on-call.md":    "# On call\n",
		"wiki/ops/alerts.md": "---\ntitle: \"Alerts\\tand\\n\\e[1mpages\"\n---\n",
		"wiki/odd.md":        "---\nid: \"o\\e[1m\"\n---\n",
		"wiki/budget.md":     "# Budget\n",
	})
	other := newFolder(t, files{"wiki/other.md": "# Other\n"})
	broken := newFolder(t, files{"okfwiki.yaml": "pages: ["})
	w.untouched(".", func() {
		eventually(t, "the nodes are read in time", func() bool { return len(w.complete("restore ")) > 1 })
		for line, want := range map[string][]string{
			"restore o":                           {"on-call\tOn call", "ops/alerts\tAlerts and [1mpages", andNothing},
			"restore on-call ":                    {andNothing},
			"restore --root " + other.root + " ":  {"other\tOther", andNothing},
			"restore --root " + broken.root + " ": {andNothing},
			"restore --root missing ":             {andNothing},
			"view units --pin-to b":               {"budget\tBudget", andNothing},
			"plugin new ":                         {"stage", "importer", andNothing},
			"plugin new stage ":                   {andFolders},
			"plugin new --lang ":                  {"go", "python", andNothing},
			"plugin test ":                        {andFiles},
			"plugin test --sample ":               {andFiles},
			"serve --log-format ":                 {"text", "json", andNothing},
			"serve --tokens ":                     {andFiles},
			"token list --tokens ":                {andFiles},
			"search --root ":                      {andFolders},
			"train --from ":                       {andFolders},
			"ingest ":                             {andFiles},
			"classify ":                           {andFiles},
			"search ":                             {andNothing},
		} {
			equal(t, line, w.complete(line), want)
		}
		contains(t, fmt.Sprint(w.complete("gaps --kind ")), "dangling-relation", "vanished-source")
		toolsets := fmt.Sprint(w.complete("serve --toolsets library,"))
		contains(t, toolsets, "library,teach")
		lacks(t, toolsets, "library,library")
	})
	equal(t, "a state folder", w.exists(".okfwiki"), false)
}

func TestCompletionReachesPastOnePageOfNodes(t *testing.T) {
	t.Parallel()
	nodes := files{}
	for i := range 501 {
		nodes[fmt.Sprintf("wiki/%03d.md", i)] = "# Page\n"
	}
	w := newWiki(t, nodes)
	eventually(t, "the last node is offered", func() bool { return w.complete("restore 5")[0] == "500\tPage" })
}

func TestCompletionScripts(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		script, _ := w.run(0, "completion", shell)
		contains(t, script, "okfwiki", "__complete")
	}
	script, complaint := w.run(2, "completion", "tcsh")
	equal(t, "the script for an unknown shell", script, "")
	contains(t, complaint, "bash, zsh")
}
