//go:build unix && python

// These tests need python3 with grpcio and protobuf: .ci/run python

package e2e

import (
	"os/exec"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

func TestPythonGuide(t *testing.T) {
	t.Parallel()
	_, inPython := guide(t)
	follow(t, inPython)
}

// newPythonPlugin makes a plugin in the folder "acme", and lists it as advised.
func (w *wiki) newPythonPlugin(kind string) {
	w.t.Helper()
	w.write("okfwiki.yaml", runJSON[struct{ Config string }](w, 0, "plugin", "new", kind, "acme", "--lang", "python").Config)
}

func (w *wiki) passesItsOwnTests() {
	w.t.Helper()
	output, err := exec.Command("python3", "-B", "-m", "unittest", "discover", "-s", w.path("acme")).CombinedOutput()
	if err != nil {
		w.t.Fatalf("%v\n%s", err, output)
	}
	lacks(w.t, string(output), "Ran 0 tests")
}

func TestPythonImporter(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"raw/Leave.faq": "Q: Who approves it?\nA: Your lead.\n", "raw/Bad.faq": "Q: \xff"})
	w.newPythonPlugin("importer")
	w.passesItsOwnTests()
	equal(t, "its checks", w.pluginTest("--sample", "raw/Leave.faq", "python3", "acme/main.py"), conformance{"importer", "acme", 0})
	contains(t, w.ingest(1, "--trust").of("raw/Bad.faq").remarks(), "UnicodeDecodeError", "(main.py:")
	contains(t, w.read("wiki/Leave.md"), "## Who approves it?")
}

func TestPythonClassifierExample(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{
		"raw/incidents/queue.md": "# INC-42: the queue stalled\n\n## Timeline\n",
		"raw/memo.md":            "---\ntype: memo\n---\n# ADR 7\n",
		"raw/budget.md":          "# What is an error budget?\n",
	})
	w.newPythonPlugin("stage")
	for _, name := range []string{"main.py", "test_main.py"} {
		w.write("acme/"+name, folder{t, checkout}.read("plugins/examples/classifier/"+name))
	}
	w.passesItsOwnTests()
	equal(t, "its checks", w.pluginTest("python3", "acme/main.py"), conformance{"stage", "classifier", 0})
	got := w.ingest(0, "--trust")
	for source, want := range map[string]string{"raw/incidents/queue.md": "postmortem", "raw/memo.md": "memo", "raw/budget.md": "concept"} {
		equal(t, "the type of "+source, got.of(source).Type, want)
	}
	stdout, _ := w.run(0, "ingest", "--trust", "--explain")
	contains(t, stdout, `title has "INC-42"`, "92")
}

func TestPythonValuesAndErrorsCrossTheWire(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{
		"raw/a.md": "---\ngiven: [1.0, 010, \"1\", [], {}, {k: 值}]\n---\n# A\n\n- **B**: c\n\n|d|\n|-|\n|e|\n\n```f\ng\n```\n",
		"raw/b.md": "# B\n",
	})
	w.newPythonPlugin("stage")
	w.write("acme/main.py", `import datetime
from okfwiki import Diagnostic, NoOptions, Part, Patch, Stage

def process(doc, _):
    parts = [doc.bullets[0].rest, doc.tables[0].rows[0][0], doc.fences[0].info]
    made = [True, 2, 0.5, datetime.date(2024, 2, 29), "true"]
    values = {"copy": doc.frontmatter["given"], "parts": parts, "made": made}
    return Patch(set=values, body="Rewritten.\n", diagnostics=[Diagnostic("warning", "seen", "it was seen", line=4)])

Stage("acme", process, ~Part.BODY, NoOptions).serve()
`)
	got := w.ingest(1, "--trust")
	contains(t, got.of("raw/b.md").remarks(), "IndexError: list index out of range (main.py:5)")
	equal(t, "diagnostics", got.of("raw/a.md").Diagnostics, []diagnostic{{Severity: "warning", Code: "seen", Message: "it was seen", Path: "raw/a.md", Line: 4}})
	fields := okf.Parse(w.read("wiki/a.md")).Frontmatter
	equal(t, "the copy", fields.Get("copy"), fields.Get("given"))
	equal(t, "parts", fields.Get("parts"), okf.Texts(": c", "e", "f"))
	equal(t, "made", fields.Get("made"), okf.List(okf.Literal("true"), okf.Literal("2"), okf.Literal("0.5"), okf.Literal("2024-02-29"), okf.Text("true")))
	contains(t, w.read("wiki/a.md"), "Rewritten.")
}

func TestPythonWithoutGRPCSaysWhatToInstall(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	w.newPythonPlugin("stage")
	stdout, _ := w.run(1, "plugin", "test", "python3", "-S", "acme/main.py") // -S hides installed packages
	contains(t, stdout, "it needs grpcio and protobuf", "-m pip install")
	lacks(t, stdout, "Traceback")
}

func TestPythonKeepsTheSpellingOfNull(t *testing.T) {
	t.Parallel()
	const nulls = "a: ~\nb: null\nc:\nlist: [x, ~, NULL]\nmap: {k: ~, deep: [{k: null}]}\n"
	w := newWiki(t, files{"raw/a.md": "---\n" + nulls + "---\n# A\n"})
	w.newPythonPlugin("stage")
	w.write("acme/main.py", `from okfwiki import NoOptions, Part, Patch, Stage

def process(doc, _):
    assert doc.frontmatter["a"] is None
    return Patch(set=doc.frontmatter | {"list": doc.frontmatter["list"][1:] + [None]})

Stage("acme", process, Part.FRONTMATTER, NoOptions).serve()
`)
	w.ingest(0, "--trust")
	contains(t, w.read("wiki/a.md"), "a: ~\nb: null\nc:\n", "- ~\n  - NULL\n  -\n", "k: ~\n", "k: null\n")
}
