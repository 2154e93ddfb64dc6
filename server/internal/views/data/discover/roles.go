package discover

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/views/data/engine"
	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/data/profile"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

func columnSQL(alias string, c *profile.Column) string {
	return engine.Name(alias) + "." + engine.Name(c.Name)
}

// fieldOf returns a column's field, with no name yet.
func (t *table) fieldOf(owner *profile.Table, c *profile.Column, alias string) *field {
	hint := t.Hints[owner.Name][c.Name]
	header := cmp.Or(hint.Header, c.Name)
	name, unit := naming.SplitUnit(header)
	f := &field{Field: &schema.Field{}, owner: owner, column: c, alias: alias, isLink: t.linkOf(owner, c) != nil}
	f.said = t.saidOf(owner).Field(c.Name, header, naming.Name(name))
	if f.said != nil && f.said.SQL != "" {
		f.said = nil
	}
	if f.Label, f.SQL = naming.Label(name), columnSQL(alias, c); c.Empties > 0 {
		f.SQL = "nullif(" + f.SQL + ", '')"
	}
	problem, role := hint.Problem, hint.Role
	if f.said != nil && problem == nil {
		role = cmp.Or(f.said.Role, role)
	}
	if role == "" || role == schema.Measure && c.Numbers() < c.Filled() {
		if problem = t.strayIn(owner, c, role); problem != nil && owner == t.seen && alias == owner.Name {
			t.problems = append(t.problems, *problem)
		}
		role = roleOf(f, name, owner)
	}
	if role == schema.Time && !f.becomeTime(hint) {
		if role = schema.Category; f.said != nil && f.said.Role == schema.Time && alias == owner.Name {
			t.mistake(at(f.said.Entry, "role"), "derive a field whose `sql` gives Unix seconds", "%q holds neither numbers nor ISO 8601 times", c.Name)
		}
	}
	if !t.Profile.IsExact(owner) || alias != t.seen.Name {
		f.Extent = nil
	}
	if problem != nil {
		f.Problem = fmt.Sprintf("%s: %s; %s", strings.TrimSuffix(fmt.Sprint(t.Path, ":", problem.Line), ":0"), problem.Message, problem.Remedy)
	}
	if problem == nil && role == schema.Category && c.Filled() == 0 && t.Hints != nil {
		f.Problem = fmt.Sprintf("%s: the column %q has no values", t.Path, header)
	}
	switch f.Role = role; role {
	case schema.Measure:
		f.becomeMeasure(cmp.Or(unit, hint.Unit))
	case schema.Category:
		for _, value := range slices.Sorted(maps.Keys(c.Values)) {
			f.Values = append(f.Values, schema.Value{Name: value, Label: value})
		}
		if f.Values == nil && !c.Many {
			f.Values = []schema.Value{}
		}
	case schema.Time:
	}
	f.hidden = c.Blobs > 0
	return f
}

func roleOf(f *field, name string, owner *profile.Table) schema.Role {
	c := f.column
	isDeclared := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(c.Declared, word) })
	}
	isNumeric := c.Numbers() == c.Filled() && (c.Filled() > 0 || isDeclared("INT", "REAL", "NUM", "DOUBLE", "FLOAT", "DEC"))
	isWhole := c.Reals == 0
	switch {
	case f.isLink:
		return schema.Category
	case c.Times > 0 && c.Times == c.Filled():
		return schema.Time
	case c.Filled() == 0 && (isDeclared("DATE", "TIMESTAMP") || naming.Ends(name, "at date ts timestamp")):
		return schema.Time
	case !isNumeric || naming.IsCode(name) && !strings.HasSuffix(naming.Name(name), "_of") || isDeclared("BOOL"):
		return schema.Category
	case c.Filled() > 0 && profile.ScaleOf(c.Least) > 0 && profile.ScaleOf(c.Least) == profile.ScaleOf(c.Most) &&
		(isDeclared("DATE", "TIME") || naming.IsTime(name) || strings.HasSuffix(name, "time") || naming.Among(name, "t dt")):
		return schema.Time
	case isWhole && naming.IsYear(name) && c.Least >= 1000 && c.Most < 3000:
		return schema.Time
	case c.Name == owner.Primary && isWhole,
		isWhole && naming.Among(naming.Name(name), "month quarter week weekday day hour day_of_week"),
		c.Filled() > 0 && naming.Has(name, "is has") && c.Least >= 0 && c.Most <= 1:
		return schema.Category
	}
	return schema.Measure
}

func (t *table) strayIn(owner *profile.Table, c *profile.Column, role schema.Role) *okf.Diagnostic {
	wanted := "a number"
	switch mostly := func(n int64) bool { return n < c.Filled() && 5*n >= 4*c.Filled() }; {
	case c.Stray == "" || role == "" && naming.IsCode(c.Name):
		return nil
	case mostly(c.Times):
		wanted = "an ISO 8601 time"
	case role == "" && !mostly(c.Numbers()):
		return nil
	}
	return &okf.Diagnostic{
		Severity: okf.SeverityWarning, Code: "stray-value", Path: t.Path,
		Message: fmt.Sprintf("the column %q of %q is read as text, because %q is not %s", c.Name, owner.Name, c.Stray, wanted),
		Remedy:  "correct the value or set it to NULL, or derive a field in the catalog",
	}
}

func (f *field) becomeMeasure(unit string) {
	if f.column.Numerals > 0 {
		f.SQL = "CAST(" + f.SQL + " AS NUMERIC)"
	}
	if rest, inName := naming.UnitIn(f.Label); unit == "" && inName != "" {
		unit, f.Synonyms = inName, append(f.Synonyms, rest)
	}
	f.Unit, f.Default = unit, defaultOf(f.Label, unit)
}

// defaultOf knows only that ratios do not add up, and that counts and totals do.
func defaultOf(name, unit string) schema.Aggregate {
	switch {
	case strings.ContainsAny(unit, "%/°") || naming.Has(name, "rate ratio percent percentage pct per average avg mean"):
		return schema.Mean
	case naming.Has(name, "total count quantity qty amount"):
		return schema.Sum
	}
	return ""
}
