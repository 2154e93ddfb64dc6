package views

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// title names the view. It has the time range in the spec's words, so that it stays
// true of a pinned view.
func (p *plan) title() string {
	parts := append([]string{p.subject(p.spec.Every)}, p.scope.narrowing...)
	if p.spec.When != "" {
		parts = append(parts, p.spec.When)
	}
	return capitalize(shorten(strings.Join(parts, ", ")))
}

// reading says all that decides the numbers.
func (p *plan) reading() string {
	table := p.scope.table
	parts := []string{p.subject(p.step.name), fmt.Sprintf("from %s in %s", table.Label, table.Source)}
	if len(p.scope.narrowing) > 0 {
		parts = append(parts, "where "+strings.Join(p.scope.narrowing, " and "))
	}
	if period := p.scope.period; p.spec.When != "" {
		parts = append(parts, "with "+midSentence(p.scope.clock.field.Label)+" "+p.describePeriod(period.From, period.To))
	} else if p.scope.clock != nil {
		parts = append(parts, "by its "+midSentence(p.scope.clock.field.Label))
	}
	for _, m := range p.measures {
		if m.aggregate == schema.Latest && m.field.Per != "" {
			parts = append(parts, "taking the mean of each source's last "+m.field.Label)
		}
	}
	return sentence(strings.Join(parts, ", "))
}

func (p *plan) subject(step string) string {
	rank, age := "highest", "newest"
	if p.spec.Ascending {
		rank, age = "lowest", "oldest"
	}
	if p.chart == schema.FlowChart {
		return "connections of " + p.scope.table.Label
	}
	if len(p.measures) == 0 {
		subject := "rows of " + p.scope.table.Label
		if p.spec.Top == 1 {
			subject = "first row of " + p.scope.table.Label
		} else if p.spec.Top > 0 {
			subject = fmt.Sprintf("first %d %s", p.spec.Top, subject)
		}
		if field := p.scope.table.Field(p.spec.SortBy); field != nil {
			if field.Role == schema.Time {
				rank = age
			}
			subject += fmt.Sprintf(" by %s, %s first", midSentence(field.Label), rank)
		}
		return subject
	}
	subject := strings.Join(each(p.measures, p.nameOf), " and ")
	splits := each(p.scope.groups, func(f *schema.Field) string { return midSentence(f.Label) })
	if step == schema.AutoStep {
		subject += " over time"
	} else if step != "" {
		splits = append([]string{step}, splits...)
	}
	if len(splits) > 0 {
		subject += " by " + strings.Join(splits, " and ")
	}
	if p.spec.Top > 0 {
		subject += fmt.Sprintf(", the %s %d", rank, p.spec.Top)
	}
	return subject
}

// nameOf adds a measure's table where the view has several.
func (p *plan) nameOf(m *measure) string {
	if m.field != nil && slices.ContainsFunc(p.measures, func(other *measure) bool { return other.table != m.table }) {
		return m.name() + " of " + m.table.Label
	}
	return m.name()
}

// describePeriod gives whole days by their dates, both included.
func (p *plan) describePeriod(from, to time.Time) string {
	days, layout := stepNamed("day"), time.DateOnly
	if !slices.ContainsFunc([]time.Time{from, to}, func(t time.Time) bool { return !t.IsZero() && !days.start(t).Equal(t) }) {
		if !to.IsZero() {
			to = to.Add(-time.Second)
		}
	} else {
		layout = "2006-01-02 15:04"
	}
	var parts []string
	if !from.IsZero() {
		parts = append(parts, "from "+from.Format(layout))
	}
	if !to.IsZero() {
		parts = append(parts, "up to "+to.Format(layout))
	}
	return strings.Join(parts, " ") + " (" + p.zoneName() + ")"
}

// zoneName falls back on an abbreviation, since Go does not name the system's zone.
func (p *plan) zoneName() string {
	abbreviation, _ := p.Now.Zone()
	return cmp.Or(strings.TrimPrefix(p.Now.Location().String(), "Local"), abbreviation)
}

// midSentence drops the capital of a heading, and keeps those of names such as OEE.
func midSentence(label string) string {
	if lower := strings.ToLower(label); capitalize(lower) == label && utf8.RuneCountInString(label) > 1 {
		return lower
	}
	return label
}

func capitalize(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

func sentence(text string) string { return capitalize(strings.TrimSuffix(text, ".")) + "." }
