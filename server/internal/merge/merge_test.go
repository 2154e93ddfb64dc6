package merge

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

func fields(t *testing.T, yaml string) okf.Fields {
	t.Helper()
	parsed, err := okf.ParseYAML(yaml)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func proposal(frontmatter okf.Fields) Proposal {
	return Proposal{Content: Content{Frontmatter: frontmatter}}
}

func TestKeys(t *testing.T) {
	tests := []struct{ name, before, node, proposed, want, overruled string }{
		{"follows", "{a: 1, b: 1}", "{a: 1, b: 1}", "{a: 2, c: 3}", "{a: 2, c: 3}", ""},
		{"quoting is no edit", "{a: 1}", `{a: "1"}`, "{a: 2}", "{a: 2}", ""},
		{"changed by hand", "{a: 1}", "{a: 9}", "{a: 2}", "{a: 9}", "a"},
		{"added by hand", "{}", "{a: 9}", "{a: 2}", "{a: 9}", ""},
		{"removed by hand", "{a: 1, b: 1}", "{}", "{a: 1}", "{}", ""},
		{"list entries", "{t: [a, b, c]}", "{t: [a, c, m]}", "{t: [z, b, c, d]}", "{t: [z, c, d, m]}", ""},
		{"list removed by hand", "{t: [a]}", "{}", "{t: [a, b]}", "{t: [b]}", ""},
		{"map entries", "{v: {a: 1, b: 1}}", "{v: {a: 9, b: 1, m: 9}}", "{v: {a: 2, b: 2}}", "{v: {a: 9, b: 2, m: 9}}", "v"},
		{"recorded rules stay last", "{rules: [a]}", "{rules: [a, m]}", "{rules: [a, b, m]}", "{rules: [a, b, m]}", ""},
		{"recorded entries outlive the source's", "{rules: [a]}", "{rules: [a, m]}", "{rules: [m]}", "{rules: [m]}", ""},
		{"one finding without brackets", "{}", "{findings: m}", "{findings: [a, m]}", "{findings: [a, m]}", ""},
		{"id and created", "{created: 1}", "{id: a, created: 1}", "{id: b}", "{id: a, created: 1}", ""},
		{"subtype of another type", "{type: a}", "{type: m}", "{type: b, subtype: s}", "{type: m}", "type"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			result := Merge(proposal(fields(t, test.before)).Baseline(), Content{Frontmatter: fields(t, test.node)}, proposal(fields(t, test.proposed)), "")
			if got := okf.Map(result.Frontmatter...).String(); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
			if !slices.Equal(result.Overruled, okf.Text(test.overruled).Strings()) {
				t.Errorf("overruled %v, want %q", result.Overruled, test.overruled)
			}
		})
	}
}

func TestBody(t *testing.T) {
	tests := []struct {
		node, proposed string
		resolution     Resolution
		want           string
		conflict       bool
	}{
		{"\r\nbase\r\n\r\n", "new", "", "new", false},
		{"mine", "base", Overwrite, "mine", false},
		{"same\n", "same", "", "same\n", false},
		{"mine", "new", "", "mine", true},
		{"mine", "new", Keep, "mine", false},
		{"mine", "new", Overwrite, "new", false},
	}
	base := Proposal{Content: Content{Body: "base"}}.Baseline()
	for _, test := range tests {
		result := Merge(base, Content{Body: test.node}, Proposal{Content: Content{Body: test.proposed}}, test.resolution)
		if result.Body != test.want || result.Conflict != test.conflict {
			t.Errorf("%+v gave %q, conflict %v", test, result.Body, result.Conflict)
		}
	}
}

// Through any run of source changes, what a person added stays, what the source
// has is there, and merging the same proposal again changes nothing.
func TestHandEditsSurviveAnyHistory(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	source := func() (f okf.Fields) {
		for _, key := range []string{"tags", okf.KeyFindings} {
			if entries := slices.DeleteFunc([]string{"a", "b", "c"}, func(string) bool { return r.IntN(2) == 0 }); len(entries) > 0 {
				f = f.With(key, okf.Texts(entries...))
			}
		}
		return f
	}
	for range 200 {
		node := source()
		base, mine := proposal(node).Baseline(), map[string][]string{}
		for step := range 8 {
			if key := []string{"tags", okf.KeyFindings, ""}[r.IntN(3)]; key != "" {
				mine[key] = append(mine[key], "mine"+strconv.Itoa(step))
				node = node.With(key, okf.Texts(append(node.Get(key).Strings(), "mine"+strconv.Itoa(step))...))
			}
			own := source()
			preserved := proposal(own.With(okf.KeyFindings, okf.Texts(append(own.Get(okf.KeyFindings).Strings(), mine[okf.KeyFindings]...)...)))
			result := Merge(base, Content{Frontmatter: node}, preserved, "")
			node, base = result.Frontmatter, BaselineOf(okf.Fields{{Key: okf.KeyIngested, Value: result.Baseline.Value()}})
			for _, key := range []string{"tags", okf.KeyFindings} {
				got, want := slices.Sorted(slices.Values(node.Get(key).Strings())), append(own.Get(key).Strings(), mine[key]...)
				if !slices.Equal(got, want) {
					t.Fatalf("%s = %v, want %v", key, got, want)
				}
			}
			if again := Merge(base, Content{Frontmatter: node}, preserved, "").Frontmatter; !okf.Map(again...).Equal(okf.Map(node...)) {
				t.Fatalf("a second merge turned %s into %s", okf.Map(node...), okf.Map(again...))
			}
		}
	}
}
