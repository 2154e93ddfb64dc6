package discover

import (
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/server/internal/views/data/engine"
	"github.com/okfwiki/okfwiki/server/internal/views/data/profile"
)

// mismatch checks a catalog's SQL, which may name the columns of any of some tables.
func mismatch(sql string, tables []*profile.Table) error {
	return engine.Mismatch(sql, func(owner, name string) engine.Kind {
		var kinds []engine.Kind
		for _, t := range tables {
			if c := t.Column(name); c != nil && strings.EqualFold(t.Name, owner) {
				return kindOf(c)
			} else if c != nil {
				kinds = append(kinds, kindOf(c))
			}
		}
		if kinds = slices.Compact(kinds); len(kinds) != 1 {
			return engine.Other
		}
		return kinds[0]
	})
}

func kindOf(c *profile.Column) engine.Kind {
	switch {
	case c.Filled() == 0:
	case c.Times == c.Filled() && (strings.Contains(c.Declared, "TEXT") || strings.Contains(c.Declared, "CHAR")):
		return engine.TextDate
	case c.Times == c.Filled():
		return engine.Date
	case c.Integers+c.Reals == c.Filled():
		return engine.Number
	}
	return engine.Other
}
