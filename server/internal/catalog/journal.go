package catalog

import "slices"

// journalLength is about where working everything out afresh becomes quicker.
const journalLength = 2048

// A Change says that the entry at a path was added, replaced or removed.
type Change struct {
	Path string
	// Renamed is set if a link could now lead to it that did not, or no longer does.
	Renamed bool
}

// A Mark is a place in a catalog's changes. The zero Mark is before all of them.
type Mark uint64

// A journal has the latest changes: at least journalLength, if there were so many.
type journal struct {
	changes []Change
	dropped Mark
}

func (j *journal) add(name string, old, entry *Entry) {
	if len(j.changes) == 2*journalLength {
		j.changes, j.dropped = slices.Delete(j.changes, 0, journalLength), j.dropped+journalLength
	}
	j.changes = append(j.changes, Change{name, old == nil || entry == nil || !old.hasNamesOf(entry)})
}

func (e *Entry) hasNamesOf(other *Entry) bool {
	return e.ID == other.ID && e.Title == other.Title && e.Source == other.Source && e.aliases == other.aliases && e.formerly == other.formerly
}

// Since returns the changes after a mark, and the mark for next time. If it no longer
// has them all, the caller must start afresh from [Catalog.All].
func (c *Catalog) Since(mark Mark) (changes []Change, next Mark, hasAll bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	first := c.journal.dropped + 1
	next = first + Mark(len(c.journal.changes))
	if mark < first {
		return nil, next, false
	}
	return slices.Clone(c.journal.changes[mark-first:]), next, true
}
