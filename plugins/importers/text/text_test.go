package text

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stagetest"
)

func TestImport(t *testing.T) {
	importer := stagetest.StartImporter(t, Importer(), "")
	for name, test := range map[string]struct{ text, want string }{
		"a title":             {"\r\n  On call\r\n\r\nOne.  Two\r\nthree\r\n", "# On call\n\nOne.  Two  \nthree\n"},
		"an underlined title": {"On call\n=======\nText", "# On call\n\nText\n"},
		"a sentence":          {"Call me.\n\nNow", "Call me.\n\nNow\n"},
		"markdown":            {"# a\n> *b* [c](d) <e>\n- f", "\\# a  \n\\> \\*b\\* [c]\\(d) \\<e>  \n\\- f\n"},
		"frontmatter":         {"---\ntype: x\n---", "\\---  \ntype: x  \n\\---\n"},
		"columns":             {"host   port\ndb     5432", "```\nhost   port\ndb     5432\n```\n"},
		"colour codes":        {"\x1b[1;32mPassed.\x1b[0m", "Passed.\n"},
		"nesting":             {"a:\n  b: c", "```\na:\n  b: c\n```\n"},
		"sliders":             {"Set:\n- **Size**: S / M\n- **Tone:** A / B\nEnd", "Set:\n\n- **Size**: S / M\n- **Tone**: A / B\n\nEnd\n"},
	} {
		if diff := cmp.Diff(test.want, importer.Run(t, "raw/a.txt", test.text).Documents[0].Markdown); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestFailures(t *testing.T) {
	for content, code := range map[string]string{"\n\t\n": "no-text", "caf\xe9": "undecodable", "a\x00b": "undecodable"} {
		_, err := stagetest.StartImporter(t, Importer(), "").Try("raw/a.txt", content)
		if problem, _ := errors.AsType[okf.Diagnostic](err); problem.Code != code {
			t.Errorf("%q: got %v, want %s", content, err, code)
		}
	}
}

func FuzzTextStaysText(f *testing.F) {
	f.Add("Title\n\n# a\n[b](c) [[d]]\n\ne | f\n--|--\n- **g**: h\n\n```\n  i")
	f.Fuzz(func(t *testing.T, text string) {
		markdown := convert(strings.ToValidUTF8(text, ""))
		if outline := okf.ParseOutline(markdown, 1); len(outline.Headings) > 1 || len(outline.Links)+len(outline.Tables) > 0 {
			t.Errorf("text became markup:\n%s", markdown)
		}
	})
}
