package e2e

import (
	"fmt"
	"strings"
	"testing"
)

type verdict struct {
	Source, Type, Error string
	Confidence          float64
	Reasons             []string
}

type classification struct {
	Documents []verdict
	Examples  int
	Accuracy  float64
	Confusion map[string]counts
	TrainedOn int `json:"trained_on"`
}

const ownTypes = "types:\n  note: Anything else\n  runbook: {path: ops/**, subtypes: {disk: {words: disk}}}\n  recipe:\n"

// examples returns five documents of each of two types, in a folder for each.
func examples(dir string, typed bool) files {
	made := files{}
	for _, thing := range []string{"apples", "queues", "nodes", "plums", "caches"} {
		for typeName, text := range map[string]string{"runbook": "# Restart %s\nPage the engineer on call.\n", "recipe": "# Bake %s\nAdd flour and sugar.\n"} {
			if typed {
				text = "---\ntype: " + typeName + "\n---\n" + text
			}
			made[dir+"/"+typeName+"/"+thing+".md"] = fmt.Sprintf(text, thing)
		}
	}
	return made
}

func TestDoubtfulTypeIsAskedAndTheAnswerTeaches(t *testing.T) {
	t.Parallel()
	w := newWiki(t, examples("raw", true))
	w.writeAll(files{"raw/new.md": "# Restart printers\nPage the engineer on call.\n", "raw/a.md": "# Minutes, May\n", "raw/b.md": "# Minutes, June\n", "raw/c.md": "# Minutes, July\n"})
	w.ingest(0)
	c := w.connect()
	doubtful := func() []string {
		return sorted(runJSON[overview](w, 0, "gaps", "--kind", "doubtful-type").gapIDs("doubtful-type"))
	}
	equal(t, "doubtful in a default wiki", doubtful(), nil)

	w.write("okfwiki.yaml", ownTypes)
	w.ingest(0)
	equal(t, "doubtful with own types", doubtful(), []string{"a", "b", "c", "new"})
	contains(t, c.call("open_wiki", args{}).text, `The type of "a", "note", is a doubtful guess`, `"note", "runbook", "recipe"`)

	equal(t, "examples, without the guesses", runJSON[classification](w, 0, "train").Examples, 10)
	equal(t, "the learned type", w.ingest(0).of("raw/new.md").Type, "runbook")
	equal(t, "examples, without what was learned", runJSON[classification](w, 0, "train").Examples, 10)

	for _, id := range []string{"a", "b", "c"} {
		c.call("edit_node", args{"id": id, "set": args{"type": "note"}})
	}
	equal(t, "doubtful once answered", doubtful(), nil)
	equal(t, "notes among the examples", runJSON[classification](w, 0, "train").Confusion["note"], counts{"note": 3})
	w.write("raw/d.md", "# Minutes, August\n")
	equal(t, "the next ingest", w.ingest(0).tally(), counts{"created": 1, "unchanged": 14})
	equal(t, "the type of new minutes", c.node("d").Type, "note")
	equal(t, "doubtful after learning", doubtful(), nil)
}

func TestTrainingSettlesADoubtfulGuessThatWasRight(t *testing.T) {
	t.Parallel()
	w := newWiki(t, examples("raw", true))
	w.writeAll(files{"okfwiki.yaml": "types: [runbook, recipe]", "raw/new.md": "# Restart printers\nPage the engineer on call.\n"})
	w.ingest(0)
	equal(t, "doubtful", runJSON[overview](w, 0, "gaps").gapIDs("doubtful-type"), []string{"new"})
	w.run(0, "train")
	w.ingest(0)
	equal(t, "doubtful after training", runJSON[overview](w, 0, "gaps").gapIDs("doubtful-type"), nil)
}

func TestHandEditStaysAnExampleWhenTheGuessAgrees(t *testing.T) {
	t.Parallel()
	w := newWiki(t, examples("raw", true))
	w.write("raw/new.md", "# Restart printers\n")
	w.ingest(0)
	w.edit("wiki/new.md", "type: concept", "type: runbook")
	w.run(0, "train")
	w.write("raw/new.md", "# Restart printers\nPage the engineer on call.\n")
	w.ingest(0)
	equal(t, "examples", runJSON[classification](w, 0, "train").Examples, 11)
}

func TestGivenTypeIsNeverReplaced(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"okfwiki.yaml": ownTypes})
	c := w.connect()
	equal(t, "a given type", c.ingestDocument(args{"content": "# Disk\n", "filename": "ops/a.md", "id": "a", "type": "memo"}).Type, "memo")
	equal(t, "a source's type", c.ingestDocument(args{"content": "---\ntype: memo\n---\n# B\n"}).Type, "note")
	w.write("raw/ops/a.md", "# Disk\nMore.\n")
	w.ingest(0)
	node := c.node("a")
	equal(t, "after a batch", node.Type+"/"+node.Subtype, "memo/")
}

func TestTrainFromFolders(t *testing.T) {
	t.Parallel()
	w, outside := newWiki(t, nil), newFolder(t, examples("set", false))
	_, stderr := w.run(1, "train")
	contains(t, stderr, "too few examples", "--from")
	_, stderr = w.run(2, "train", "--from", outside.path("set/recipe"))
	contains(t, stderr, "a subfolder")

	outside.writeAll(files{"set/README.md": "# Examples\n", "set/memo/a.md": "# Memo\n", "set/recipe/photo.bin": "\x00"})
	stdout, _ := w.run(0, "train", "--from", outside.path("set"))
	contains(t, stdout, "10 documents of 2 types", "Accuracy: 100.0%", "Confusion", "memo (1)", "Skipped README.md")
	model := w.read("classifier.json")
	lacks(t, strings.ToLower(model), "flour", "restart")

	w.writeAll(files{"classifier.json": model[:len(model)/2], "raw/a.md": "# Bake rolls\n"})
	_, stderr = w.run(1, "ingest")
	contains(t, stderr, "classifier.json is damaged", "okfwiki train")
	w.run(0, "train", "--from", outside.path("set"))
	equal(t, "the model, trained again", w.read("classifier.json"), model)
	equal(t, "the learned type", w.ingest(0).of("raw/a.md").Type, "recipe")
}

func TestClassifyWritesNothing(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"okfwiki.yaml": ownTypes, "raw/own.md": "---\ntype: recipe\n---\n", "raw/bad.md": "\xff\x00\xfe", "raw/photo.bin": ""})
	outside := newFolder(t, files{"ops/a.md": "# A\n"})
	w.untouched(".", func() {
		got := runJSON[classification](w, 1, "classify", "raw", outside.path("ops")).Documents
		equal(t, "documents", len(got), 3)
		contains(t, got[0].Error, "UTF-8")
		equal(t, "a source's own type", got[1], verdict{Source: "raw/own.md", Type: "recipe", Confidence: 1, Reasons: []string{"the document gives its own type"}})
		contains(t, fmt.Sprint(got[2]), "runbook", "0.99", "the `path` rule")
		w.run(2, "classify", "missing.md")
		w.run(2, "classify")
	})
}

func TestEvalHidesTypesAndOwnsUpToTraining(t *testing.T) {
	t.Parallel()
	w := ingested(t, examples("raw", true))
	w.write("okfwiki.yaml", "types: {recipe: , runbook: {title: restart queues}}")
	result := runJSON[classification](w, 0, "classify", "--eval")
	equal(t, "confusion", result.Confusion, map[string]counts{"recipe": {"recipe": 5}, "runbook": {"recipe": 4, "runbook": 1}})
	equal(t, "accuracy", result.Accuracy, 0.6)

	w.run(0, "train")
	stdout, _ := w.run(0, "classify", "--eval")
	contains(t, stdout, "Accuracy: 100.0%", "not a held-out score", "at least 9 of these 10")
	w.writeAll(files{"raw/new.md": "---\ntype: recipe\n---\n# Bake rolls\n", "raw/untyped.md": "# A\n"})
	equal(t, "trained on a new document", runJSON[classification](w, 0, "classify", "--eval", "raw/new.md").TrainedOn, 0)
	_, stderr := w.run(1, "classify", "--eval", "raw/untyped.md")
	contains(t, stderr, "nothing to score against")
}
