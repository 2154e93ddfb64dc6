package phrase

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
	"github.com/okfwiki/okfwiki/server/internal/views/when"
)

func pick[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

// invent makes up a spec for a table, and one of the ways to ask for it.
func invent(random *rand.Rand, table *schema.Table) (schema.Spec, string) {
	one := func(choices string) string { return pick(random, strings.Split(choices, "|")...) }
	spec := schema.Spec{Table: table.Name}
	var categories, measures []*schema.Field
	for _, field := range table.Fields {
		if field.Role == schema.Category && !naming.Among(field.Name, "state is_gift tier agent") {
			categories = append(categories, field)
		} else if field.Role == schema.Measure && !field.Joined {
			measures = append(measures, field)
		}
	}
	random.Shuffle(len(categories), func(i, j int) { categories[i], categories[j] = categories[j], categories[i] })

	words := map[schema.Aggregate]string{
		schema.Sum: "total|sum of|the total", schema.Mean: "average|mean|avg", schema.Min: "minimum|min", schema.Max: "maximum|max|peak",
	}
	aggregate, measure := pick(random, schema.Sum, schema.Mean, schema.Min, schema.Max, schema.Count), pick(random, measures...)
	head := one("how many |number of |count of ") + table.Name
	spec.Measures = []schema.MeasureSpec{{Aggregate: aggregate}}
	if aggregate != schema.Count {
		head, spec.Measures[0].Field = one(words[aggregate])+" "+pick(random, measure.Name, measure.Label), measure.Name
	}

	var clauses []string
	if random.IntN(2) == 0 {
		spec.GroupBy = []string{categories[0].Name}
		clauses = append(clauses, one("by|per|across|for each|broken down by|split by")+" "+categories[0].Label)
	}
	if random.IntN(3) == 0 {
		spec.Every = one("day|week|month|quarter|year")
		clauses = append(clauses, "by "+spec.Every)
	}
	if random.IntN(2) == 0 {
		spec.When = one("yesterday|last month|since March|this year|between March and April 2025|the last 30 days|Q4 2025")
		clauses = append(clauses, spec.When)
	}
	if field := categories[len(categories)-1]; random.IntN(2) == 0 {
		value, op := field.Values[random.IntN(2)], one("|not_in")
		spec.Filters = []schema.Filter{{Field: field.Name, Op: op, Values: []string{value.Name}}}
		lead := one("for|in|where " + field.Label + " is")
		if op != "" {
			lead = one("excluding|except|other than|where " + field.Label + " is not")
		}
		clauses = append(clauses, lead+" "+pick(random, value.Label, strings.ToUpper(value.Label)))
	}
	random.Shuffle(len(clauses), func(i, j int) { clauses[i], clauses[j] = clauses[j], clauses[i] })
	return spec, one("|show me |what's |please give me ") + head + " " + strings.Join(clauses, one(" |, ")) + one("|?|.")
}

func TestSpecsAreReadBack(t *testing.T) {
	for name, s := range map[string]*schema.Schema{"orders": shop(), "tickets": helpdesk()} {
		random := rand.New(rand.NewPCG(8, 1))
		for range 200 {
			want, instruction := invent(random, s.Table(name))
			if got, question := Read(instruction, s, testNow); question != nil {
				t.Fatalf("%s ?? %+v", instruction, question)
			} else if diff := cmp.Diff(want, got); diff != "" {
				t.Fatalf("%s (-want +got):\n%s", instruction, diff)
			}
		}
	}
}

func TestNoWordIsDropped(t *testing.T) {
	random, s := rand.New(rand.NewPCG(8, 2)), shop()
	for range 200 {
		_, instruction := invent(random, s.Table("orders"))
		words := strings.Fields(instruction)
		stray := pick(random, "zebra", "median", "cumulative")
		words[random.IntN(len(words))] += " " + stray
		if _, question := Read(strings.Join(words, " "), s, testNow); question == nil {
			t.Fatalf("%q was answered", words)
		}
	}
}

func TestTypoComesWithItsSpec(t *testing.T) {
	want, _ := Read("average revenue by region yesterday", shop(), testNow)
	for _, instruction := range []string{"average revenu by regoin yesterday", "avrage revenue by region yesterdy"} {
		_, question := Read(instruction, shop(), testNow)
		if question == nil || len(question.Options) == 0 || !cmp.Equal(question.Options[0].Spec, &want) {
			t.Errorf("%s: got %+v, want the corrected spec first", instruction, question)
		}
	}
}

func TestLimits(t *testing.T) {
	for instruction, want := range map[string]string{
		strings.Repeat("x", 501): "at most 500", strings.Repeat("by ", 61): "at most 60", "": "What should the view show",
	} {
		if got := outcome(instruction, shop()); !strings.Contains(got, want) {
			t.Errorf("got %s, want %q in it", got, want)
		}
	}
}

// checkSound reports a spec that names what its table does not have.
func checkSound(t *testing.T, instruction string, s *schema.Schema) {
	t.Helper()
	spec, question := Read(instruction, s, testNow)
	specs := []schema.Spec{spec}
	if question != nil {
		if specs = nil; question.Text == "" {
			t.Fatalf("%q: the question is empty", instruction)
		}
		for _, option := range question.Options {
			if option.Spec != nil {
				specs = append(specs, *option.Spec)
			}
		}
	}
	for _, spec := range specs {
		names := append(append([]string{spec.Time, spec.SortBy}, spec.GroupBy...), spec.Columns...)
		for _, filter := range spec.Filters {
			names = append(names, filter.Field)
		}
		for _, m := range spec.Measures {
			if m.Table == "" {
				names = append(names, m.Field)
			}
		}
		for _, name := range names {
			if name != "" && s.Table(spec.Table).Field(name) == nil {
				t.Fatalf("%q: no field %s in %+v", instruction, name, spec)
			}
		}
		if _, err := when.Parse(spec.When, testNow); spec.When != "" && err != nil {
			t.Fatalf("%q: %v", instruction, err)
		}
	}
}

func TestShuffledWords(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 3))
	for _, name := range []string{"plant", "shop", "helpdesk", "nature"} {
		var words []string
		for _, line := range examples(t, name) {
			words = append(words, strings.Fields(instructionOf(line))...)
		}
		s := schemas[name]()
		for range 100 {
			instruction := ""
			for range 1 + random.IntN(7) {
				instruction += pick(random, words...) + " "
			}
			checkSound(t, instruction, s)
		}
	}
}

func instructionOf(line string) string {
	line, _, _ = strings.Cut(line, " => ")
	line, _, _ = strings.Cut(line, " ?? ")
	return line
}

func FuzzRead(f *testing.F) {
	for _, line := range examples(f, "shop") {
		f.Add(instructionOf(line))
	}
	s := shop()
	f.Fuzz(func(t *testing.T, instruction string) { checkSound(t, instruction, s) })
}

// BenchmarkRead has 200 more tables, with 50,000 values among them.
func BenchmarkRead(b *testing.B) {
	s := shop()
	for i := range 200 {
		values := make([]string, 250)
		for j := range values {
			values[j] = fmt.Sprintf("Item %d of %d", j, i)
		}
		s.Tables = append(s.Tables, table(fmt.Sprint("sheet", i), timeField("date"), category("region", "North"), category("item", values...), measureField("weight", "", "")))
	}
	for name, instruction := range map[string]string{
		"plain": "top 5 customers by revenue and units in the north last quarter", "typo": "wieght by region", "tie": "weight by region",
	} {
		b.Run(name, func(b *testing.B) {
			Read(instruction, s, testNow)
			for b.Loop() {
				Read(instruction, s, testNow)
			}
		})
	}
}
