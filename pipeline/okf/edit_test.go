package okf

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func addFinding(fields Fields, text string) Fields {
	return fields.With(KeyFindings, List(append(slices.Clone(fields.Get(KeyFindings).Entries()), Map(Field{"text", Text(text)}))...))
}

func TestEditTouchesOnlyWhatChanged(t *testing.T) {
	add := func(f Fields) Fields { return addFinding(f, "new") }
	tests := []struct {
		name, before string
		edit         func(Fields) Fields
		after        string
	}{
		{
			"new key", "---\nday: 2026-01-05   # why\n\nwho: \"[[Ann]]\"\nreview: [Yes, No]\n---\nB", add,
			"---\nday: 2026-01-05   # why\n\nwho: \"[[Ann]]\"\nreview: [Yes, No]\nfindings:\n  - text: new\n---\nB",
		},
		{
			"unindented list", "---\nfindings:\n- { text: 'a' } # one\n\n# next\nz: 1\n---\n", add,
			"---\nfindings:\n- { text: 'a' } # one\n- text: new\n\n# next\nz: 1\n---\n",
		},
		{
			"hash in a block scalar", "---\nfindings:\n    - text: |\n        a\n        # b\nz: 1\n---\n", add,
			"---\nfindings:\n    - text: |\n        a\n        # b\n    - text: new\nz: 1\n---\n",
		},
		{"empty flow list", "---\nfindings: [] # none\n---\n", add, "---\nfindings: # none\n  - text: new\n---\n"},
		{"no frontmatter", "\uFEFF# A\r\n", add, "\uFEFF---\r\nfindings:\r\n  - text: new\r\n---\r\n# A\r\n"},
		{"empty file", "", add, "---\nfindings:\n  - text: new\n---\n"},
		{"empty block", "---\n---", add, "---\nfindings:\n  - text: new\n---"},
		{
			"line separator", "---\na: \"x\u2028y\"\nfindings:\n  - old\nz: 1\n---\n", add,
			"---\na: \"x\u2028y\"\nfindings:\n  - old\n  - text: new\nz: 1\n---\n",
		},
		{
			"remove an entry", "---\nt:\n  - a\n  # about b\n  -\n    k: b\n  - c\n---\n",
			func(f Fields) Fields { return f.With("t", Texts("a", "c")) },
			"---\nt:\n  - a\n  # about b\n  - c\n---\n",
		},
		{
			"nested key", "---\nv:\n   a:  [ 1, 2 ]\n   b: [x]  # mine\n---\n",
			func(f Fields) Fields { return f.With("v", Map(f.Get("v").Fields.With("b", Texts("x", "z"))...)) },
			"---\nv:\n   a:  [ 1, 2 ]\n   b: [x, z] # mine\n---\n",
		},
		{"remove the last key", "---\na: 1\n---\nB", func(Fields) Fields { return nil }, "---\n---\nB"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			file := Parse(test.before)
			got, err := file.Edit(test.edit(file.Frontmatter), file.Body)
			if diff := cmp.Diff(test.after, got); err != nil || diff != "" {
				t.Errorf("error %v (-want +got):\n%s", err, diff)
			}
		})
	}
}

func TestEditRefuses(t *testing.T) {
	for text, code := range map[string]string{
		"---\ntitle: Plan: phase two\n---\n":        "invalid-frontmatter",
		"+++\na = 1\n+++\n":                         "uneditable-frontmatter",
		"---\nfindings: &f\n  - a\ncopy: *f\n---\n": "uneditable-frontmatter",
	} {
		file := Parse(text)
		_, err := file.Edit(addFinding(file.Frontmatter, "x"), file.Body)
		if refusal, _ := errors.AsType[Diagnostic](err); refusal.Code != code || refusal.Line != 2 {
			t.Errorf("editing %q: error %v, want %s on line 2", text, err, code)
		}
	}
}

func randomText(r *rand.Rand) string {
	pieces := []string{"a", "Yes", "null", " ", "\t", "\n", "\r", "#", ": ", "- ", "'", `"`, `\`, "[", "}", ",", "1.0", "---", "é", "小", "🙂", "\u2028", "\u0085", "\x00", "\uFEFF", "*", "&", "!", "<<", "\u00a0"}
	var b strings.Builder
	for range r.IntN(4) {
		b.WriteString(pieces[r.IntN(len(pieces))])
	}
	return b.String()
}

func randomValue(r *rand.Rand, depth int) Value {
	switch kind := r.IntN(7); {
	case kind == 0 && depth < 4:
		return Map(randomFields(r, depth+1)...)
	case kind == 1 && depth < 4:
		items := make([]Value, r.IntN(4))
		for i := range items {
			items[i] = randomValue(r, depth+1)
		}
		return List(items...)
	case kind == 2:
		return Literal(randomText(r))
	case kind == 3:
		return Value{}
	}
	return Text(randomText(r))
}

func randomFields(r *rand.Rand, depth int) Fields {
	var fields Fields
	for range r.IntN(5) {
		fields = fields.With(randomText(r), randomValue(r, depth))
	}
	return fields
}

// mutate changes some values at any depth, so that edits meet lines to keep.
func mutate(r *rand.Rand, value Value) Value {
	switch {
	case r.IntN(3) == 0:
		return value
	case len(value.Items) > 0:
		i := r.IntN(len(value.Items))
		return List(slices.Replace(slices.Clone(value.Items), i, i+r.IntN(2), randomValue(r, 2))...)
	case len(value.Fields) > 0:
		field := value.Fields[r.IntN(len(value.Fields))]
		fields := value.Fields.With(field.Key, mutate(r, field.Value)).With(randomText(r), randomValue(r, 2))
		return Map(fields.Without(fields[r.IntN(len(fields))].Key)...)
	}
	return randomValue(r, 2)
}

func TestAnyValueIsWrittenAndEditedExactly(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	const untouched = "keep:   'this'  # as it is\n\n"
	for i := range 3000 {
		fields := randomFields(r, 0).With("k"+strconv.Itoa(i), randomValue(r, 0))
		text := strings.Replace(Render(fields, "body\n"), "---\n", "---\n"+untouched, 1)
		file := Parse(text)
		if file.Problem != nil || !Map(file.Frontmatter.Without("keep")...).Equal(Map(fields...)) {
			t.Fatalf("%s was read back as %s (%v) from\n%s", Map(fields...), Map(file.Frontmatter...), file.Problem, text)
		}
		wanted := mutate(r, Map(fields...)).Fields.With("keep", Text("this"))
		edited, err := file.Edit(wanted, file.Body)
		if err != nil || !strings.HasPrefix(edited, "---\n"+untouched) || !strings.HasSuffix(edited, "\n---\nbody\n") {
			t.Fatalf("editing\n%s\ninto %s gave %v\n%s", text, Map(wanted...), err, edited)
		}
	}
}

func FuzzEdit(f *testing.F) {
	f.Add("---\na: 1 # c\n\nfindings:\n- text: |\n    x\n---\nbody", "\tfirst\nsecond")
	f.Add("\uFEFF---\r\nfindings: [a]\r\nb: {c: d}\r\n...\r\n", "x")
	f.Add("+++\na = [1]\n+++\n", "")
	f.Add("---\ntitle: *a*\n  - b\n---\n", "y")
	f.Fuzz(func(t *testing.T, text, finding string) {
		file := Parse(text)
		file.Validate()
		if !strings.HasSuffix(text, file.Body) {
			t.Fatalf("the body %q is not the end of the file", file.Body)
		}
		edited, err := file.Edit(addFinding(file.Frontmatter, finding), file.Body)
		if err != nil {
			return
		}
		after := Parse(edited)
		entries := after.Frontmatter.Get(KeyFindings).Items
		if FindingOf(entries[len(entries)-1]).Text != finding || after.Body != file.Body ||
			!Map(after.Frontmatter.Without(KeyFindings)...).Equal(Map(file.Frontmatter.Without(KeyFindings)...)) {
			t.Fatalf("%q became %q", text, edited)
		}
	})
}
