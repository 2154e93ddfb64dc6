package queue

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

func TestNoMessageHasTheSecretInAURL(t *testing.T) {
	for given, want := range map[string]string{
		"nats://ann:sesame@host:4222":             "nats://host:4222",
		"tls://sesame@a:1, tls://sesame@[::1]:2/": "tls://a:1,tls://[::1]:2",
		"nats://ann:ses@me@host":                  "nats://host",
		"nats://ann:sesame/1@host":                "",
		"nats://sesame/1@host":                    "",
		"nats://sesame#1@host":                    "",
		"nats://sesame?1@host":                    "",
		"nats://sesame,1@host":                    "",
		"nats://ann:sesame%zz@host":               "",
		"ann:sesame@host:4222":                    "",
		"http://ann:sesame@host":                  "",
		"":                                        "",
	} {
		got, err := Settings{URL: given}.address()
		if got != want || (err == nil) != (want != "") || strings.Contains(fmt.Sprint(err), "sesame") {
			t.Errorf("%q gives %q, %v; want %q", given, got, err, want)
		}
	}
}

func TestDifferences(t *testing.T) {
	worker := Description{"version": "1", "option a": Digest("x"), "file b": Digest("y"), "same": "s"}
	coordinator := Description{"version": "2", "option a": Digest("z"), "file c": Digest("y"), "same": "s"}
	want := `version is "1" for the worker and "2" for the ingest; only the worker has file b; only the ingest has file c; option a differs`
	if diff := cmp.Diff(want, differences(worker, coordinator)); diff != "" || worker.ID() == coordinator.ID() {
		t.Errorf("the IDs are %s and %s, and the differences (-want +got):\n%s", worker.ID(), coordinator.ID(), diff)
	}
}

// Whatever reports come in whatever order, a task ends at most once, with its first
// result or with the trial that is one too many.
func TestATaskEndsOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var l ledger
		id, e := l.open(documentTrials)
		var want *report
		unfinished := map[string]bool{}
		for n := range 12 {
			r := report{Task: id, Trial: fmt.Sprint("trial ", random.IntN(4))}
			switch random.IntN(8) {
			case 0:
				r.Result = &parcel{Size: int64(n)}
			case 1, 2:
				r.Returned = true
				delete(unfinished, r.Trial)
			default:
				unfinished[r.Trial] = true
			}
			if want == nil && (r.Result != nil || len(unfinished) > documentTrials) {
				want = &r
			}
			if wanted := l.note(r); wanted != (want == nil) {
				t.Fatalf("after %+v, wanted is %v", r, wanted)
			}
		}
		if want == nil {
			continue
		}
		if diff := cmp.Diff(*want, <-e.ended); diff != "" || len(e.ended) > 0 {
			t.Fatalf("%d more ends, and the first (-want +got):\n%s", len(e.ended), diff)
		}
	}
}

func withFinding() stage.Document {
	doc, _ := pipeline.Parse("raw/a.md", "---\nfindings: [{text: Kept.}]\n---\n# A\n")
	doc.Previous = &stage.Node{Kept: doc.Frontmatter.Without(okf.KeyTitle)}
	return doc
}

func resultOf(patches ...stage.Patch) string {
	list := []answer{}
	for _, patch := range patches {
		list = append(list, toAnswer(pipeline.Answer{Patch: patch}))
	}
	return encode([][]answer{list})
}

func set(key string, value okf.Value) stage.Patch {
	return stage.Patch{Set: okf.Fields{{Key: key, Value: value}}}
}

func TestAWorkersPatchesAreChecked(t *testing.T) {
	for name, c := range map[string]struct{ result, code string }{
		"sound":           {resultOf(set("tags", okf.Texts("a"))), ""},
		"drops findings":  {resultOf(stage.Patch{Remove: []string{okf.KeyFindings}}), "records-dropped"},
		"sets a host key": {resultOf(set(okf.HostKeys()[0], okf.Text("x"))), "patch-refused"},
		"no answer":       {resultOf(), "worker-reply"},
		"two answers":     {resultOf(stage.Patch{}, stage.Patch{}), "worker-reply"},
		"two documents":   {encode([][]answer{{{}}, {{}}}), "worker-reply"},
		"junk":            {"junk", "worker-reply"},
		"not UTF-8":       {resultOf(stage.Patch{Body: new("\xff")}), "worker-reply"},
		"no such kind":    {resultOf(set("a", okf.Value{Kind: 9})), "worker-reply"},
		"an escape":       {resultOf(stage.Patch{Reasons: []string{"\x1b[2J"}}), "worker-reply"},
	} {
		proposal, code := vetAnswers(t.Context(), []stage.Document{withFinding()}, []string{"only"}, c.result)[0], ""
		if proposal.Failed() {
			code = proposal.Diagnostics[0].Code
		}
		if code != c.code {
			t.Errorf("%s: got %v, want the code %q", name, proposal.Diagnostics, c.code)
		}
	}
}

func TestAWorkersImportIsChecked(t *testing.T) {
	for name, imported := range map[string]stage.Import{
		"a way up":     {Files: []stage.Asset{{Name: "../a.md"}}},
		"a name twice": {Documents: []stage.ImportedDocument{{Name: "a"}}, Assets: []stage.Asset{{Name: "a"}}},
		"not UTF-8":    {Documents: []stage.ImportedDocument{{Markdown: "\xff"}}},
		"no severity":  {Diagnostics: []okf.Diagnostic{{Message: "a"}}},
	} {
		if _, err := vetImport("raw/a.zip", encode(imported)); err == nil {
			t.Errorf("%s was not refused", name)
		}
	}
}

func FuzzVetAnswers(f *testing.F) {
	f.Add(resultOf(set("tags", okf.Texts("a"))))
	f.Add(resultOf(stage.Patch{Body: new(""), Redacted: true}))
	f.Fuzz(func(t *testing.T, result string) {
		p := vetAnswers(t.Context(), []stage.Document{withFinding()}, []string{"only"}, result)[0]
		if !p.Failed() && p.Rejection == "" && (!p.Frontmatter.Has(okf.KeyFindings) || len(p.Frontmatter.Without(okf.HostKeys()...)) < len(p.Frontmatter)) {
			t.Errorf("this was let through: %v", p.Frontmatter)
		}
	})
}
