package sheet

import (
	"encoding/csv"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

func texts(cells []Cell) string {
	var all []string
	for _, cell := range cells {
		all = append(all, cell.Text)
	}
	return strings.Join(all, "·")
}

// sketch shows each table in brackets and each note in parentheses.
func sketch(s *Sheet) (text string) {
	for _, block := range s.Blocks() {
		if block.Table == nil {
			text += "(" + texts(block.Note) + ")"
			continue
		}
		text += "[" + texts(block.Table.Header())
		for row := range block.Table.Rows() {
			text += " / " + texts(row)
		}
		text += "]"
	}
	return text
}

func TestDelimited(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"semicolons and decimal commas": {"a;b\n1,5;2,5\n", "[a·b / 1,5·2,5]"},
		"tabs":                          {"a\tb, c\n1\t2, 3", "[a·b, c / 1·2, 3]"},
		"bars and lone CRs":             {"a|b\r1|2\r", "[a·b / 1·2]"},
		"a named separator":             {"sep=:\r\na:b,c\r\n1:2,3", "[a·b,c / 1·2,3]"},
		"quotes":                        {"a, b\n\"x,\"\"y\"\"\", \"1\r\n2\"", "[a·b / x,\"y\"·1\n2]"},
		"stray quotes":                  {"a,b\n\"5\" disk,6\"\n\"open,1\n\"x\",2", `[a·b / "5" disk·6" / "open·1 / x·2]`},
		"ragged rows":                   {"a,b\n1\n2,3,4", "[a·b· / 1·· / 2·3·4]"},
		"one column":                    {"name\nx;y\nz\nw", "[name / x;y / z / w]"},
		"blank rows and columns":        {"\n,a,,b,\n\n,1,,,\n,2,,3,\n,,,,\n,4,,5,", "[a·b / 1· / 2·3 / 4·5]"},
		"notes":                         {"Sales, by year\nDraft\n\na;b\n1;2\n\nSource: us", "(Sales, by year)(Draft)[a·b / 1·2](Source: us)"},
		"a labelled note":               {"Date,today\na,b,c,d\n1,2,3,4", "(Date·today)[a·b·c·d / 1·2·3·4]"},
		"unnamed labels":                {",n\nx,1\ny,2", "[·n / x·1 / y·2]"},
		"tables above each other":       {"a,b\nx,1\n\nc,d\ny,2", "[a·b / x·1][c·d / y·2]"},
		"a titled table of words":       {"a,b\nx,y\n\nMore\nc,d\nz,w", "[a·b / x·y](More)[c·d / z·w]"},
		"a gap in a table of words":     {"a,b\nx,y\n\nc,d\nz,w", "[a·b / x·y / c·d / z·w]"},
		"sections":                      {"a,b\nx,1\n\nSouth\n\ny,2", "[a·b / x·1 / South· / y·2]"},
		"tables side by side":           {"a,b,,c,d\n1,2,,3,4\n5,6", "[a·b / 1·2 / 5·6][c·d / 3·4]"},
		"tables corner to corner":       {"a,b\n1,2\n,,c,d\n,,3,4", "[a·b / 1·2][c·d / 3·4]"},
	} {
		s, err := ReadDelimited(test.text, ',', 100)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := sketch(s); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestDelimitedReadsWhatPackageCSVWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		rows := [][]string{{"a", "b", "c"}}
		for range 1 + random.IntN(4) {
			var row []string
			for range 3 {
				row = append(row, "x"+[]string{"", ",", ";", "|", "\t", "\n", `"`, `",`}[random.IntN(8)]+"y")
			}
			rows = append(rows, row)
		}
		var text strings.Builder
		w := csv.NewWriter(&text)
		w.Comma = rune(",;\t|"[random.IntN(4)])
		if err := w.WriteAll(rows); err != nil {
			t.Fatal(err)
		}
		s, err := ReadDelimited(text.String(), ',', 100)
		if err != nil || len(s.Rows) != len(rows) {
			t.Fatalf("%q: %v, %v", &text, s, err)
		}
		for i, row := range rows {
			if got := texts(s.Rows[i]); got != strings.Join(row, "·") {
				t.Fatalf("%q: row %d is %q", &text, i+1, got)
			}
		}
	}
}

func TestDelimitedLimits(t *testing.T) {
	for _, text := range []string{strings.Repeat("a,b\n", 51), strings.Repeat(",", maxColumns) + "a"} {
		_, err := ReadDelimited(text, ',', 100)
		if problem, _ := errors.AsType[okf.Diagnostic](err); problem.Code != "too-large" {
			t.Errorf("got %v", err)
		}
	}
}

func FuzzDelimited(f *testing.F) {
	f.Add("T\n\na,b,,c,d\n1,\"2\"\"\",,3,4\n5,6\n\nx;y\r\n")
	f.Add("sep=;\n;a\nb;1")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := ReadDelimited(text, ',', 10_000)
		if err != nil {
			return
		}
		unplaced := 0
		for _, row := range s.Rows {
			unplaced += len(row)
		}
		place := func(cells []Cell) {
			for _, cell := range cells {
				unplaced -= min(1, len(cell.Text))
			}
		}
		for _, block := range s.Blocks() {
			if place(block.Note); block.Table != nil {
				place(block.Table.Header())
				for row := range block.Table.Rows() {
					place(row)
				}
			}
		}
		if unplaced != 0 {
			t.Errorf("%d cells were lost or doubled", unplaced)
		}
	})
}
