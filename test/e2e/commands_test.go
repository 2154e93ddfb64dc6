package e2e

import (
	"regexp"
	"strings"
	"testing"
)

func TestWrongUsageExitsWithTwo(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"raw/a.md": playbook})
	w.untouched(".", func() {
		for _, line := range []string{
			"frobnicate", "ingest --frobnicate", "ingest --overwrite --keep", "ingest raw/missing.md", "check extra",
			"serve --toolsets frobnicate", "serve --addr nonsense",
		} {
			stdout, stderr := w.run(2, strings.Fields(line)...)
			equal(t, "the stdout of "+line, stdout, "")
			contains(t, stderr, "--help")
		}
	})
}

func TestHelpAndVersion(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	help, _ := w.run(0, "--help")
	for _, command := range []string{"init", "ingest", "check", "serve"} {
		contains(t, help, command)
		stdout, _ := w.run(0, command, "--help")
		contains(t, stdout, "okfwiki "+command, "--root")
	}
	if version, _ := w.run(0, "--version"); !regexp.MustCompile(`\d+\.\d+\.\d+`).MatchString(version) {
		t.Errorf("--version printed %q", version)
	}
}

func TestMissingRootIsNamed(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	p := w.start("ingest", "--root", "mistyped")
	equal(t, "refused", p.wait() != 0, true)
	contains(t, p.stderr.String(), "mistyped")
	equal(t, "made the folder", w.exists("mistyped"), false)
}

func TestInitReplacesNothing(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	w.run(0, "init", "--root", "new/handbook")
	for _, name := range []string{"wiki/log.md", "raw", "widgets"} {
		equal(t, name+" exists", w.exists("new/handbook/"+name), true)
	}
	w.write("new/handbook/wiki/log.md", "# My log\n")
	w.untouched("new/handbook/wiki", func() { w.run(0, "init", "--root", "new/handbook") })
	w.run(0, "check", "--root", "new/handbook")
}

func TestCheckPointsAtEachProblem(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{
		"wiki/good.md":   "# Good\n",
		"wiki/yaml.md":   "---\ntype: concept\ntitle: Plan: phase two\n---\n",
		"wiki/rule.md":   "---\nvariables: {pace: [Slow, Fast]}\nrules:\n  - when: {pace: Warp}\n    outcomes: {cost: {value: High, status: danger}}\n---\n",
		"wiki/link.md":   "# Link\n\nSee [[Ghost]].\n",
		"wiki/widget.md": "---\nwidgetId: Widget_missing\n---\n",
		"wiki/twin.md":   "---\nid: good\n---\n",
	})
	w.untouched(".", func() {
		stdout, _ := w.run(1, "check")
		contains(t, stdout, "wiki/yaml.md:3: ", "wiki/rule.md:4: ", "Warp", "wiki/link.md:3: ", "Ghost", "wiki/widget.md:2: ", "wiki/twin.md")
		for _, d := range runJSON[document](w, 1, "check").Diagnostics {
			contains(t, stdout, d.Path, d.Message)
		}
	})
}

func TestGapsCommandAgreesWithTheTool(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/a.md": playbook})
	got := runJSON[overview](w, 0, "gaps")
	equal(t, "unexplored variables", got.gapIDs("unexplored-variables"), []string{"a"})
	equal(t, "gaps", got.Gaps, w.connect().overview().Gaps)
}
