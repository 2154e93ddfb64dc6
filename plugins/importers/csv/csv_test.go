package csv

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stagetest"
)

func TestImport(t *testing.T) {
	for _, test := range []struct{ path, options, content, want string }{
		{"a.csv", "", "# Trends\n\na,b\n\"up | down\",\"1\n2\"\n,[[x]]\n", "\\# Trends\n\n| a | b |\n| --- | --- |\n| up \\| down | 1<br>2 |\n|  | \\[[x]] |\n"},
		{"a.TSV", "", "\uFEFFa, b\nc, d\te\n1\t2\n", "a, b\n\n| c, d | e |\n| --- | --- |\n| 1 | 2 |\n"},
		{"Tasks " + strings.Repeat("0f", 16) + "_all.csv", "", "a,b\n1,2", "---\ntitle: Tasks\n---\n| a | b |\n| --- | --- |\n| 1 | 2 |\n"},
		{"a.csv", "encoding: windows-1252", "caf\xe9;b\n1;2", "| café | b |\n| --- | --- |\n| 1 | 2 |\n"},
	} {
		imported := stagetest.StartImporter(t, Importer(), test.options).Run(t, "raw/"+test.path, test.content)
		if diff := cmp.Diff(test.want, imported.Documents[0].Markdown); diff != "" {
			t.Error(diff)
		}
	}
}

func TestFailures(t *testing.T) {
	sparse := strings.Repeat("a,", 2000) + "\n" + strings.Repeat("1\n", 2000)
	for content, code := range map[string]string{"": "no-text", ",,\n,,\n": "no-text", "caf\xe9": "undecodable", sparse: "too-large"} {
		_, err := stagetest.StartImporter(t, Importer(), "").Try("raw/a.csv", content)
		if problem, _ := errors.AsType[okf.Diagnostic](err); problem.Code != code || problem.Remedy == "" {
			t.Errorf("%.20q: got %v, want %s", content, err, code)
		}
	}
}

func BenchmarkHundredThousandRows(b *testing.B) {
	var content strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&content, "%d,user%[1]d,north,12.5,2024-03-01,3,\"a note, quoted\",x,99,last\n", i)
	}
	importer := stagetest.StartImporter(b, Importer(), "")
	for b.Loop() {
		importer.Run(b, "raw/a.csv", content.String())
	}
}
