package catalog

import (
	"strconv"
	"strings"

	"github.com/okfwiki/okfwiki/server/internal/cache"
)

// An entry is cached as one string. Its fields are then slices of that string,
// so that loading costs one allocation for each, and no parsing to speak of.

const fieldSeparator = "\x00"

func (e *Entry) texts() [12]*string {
	return [...]*string{
		&e.ID, &e.Title, &e.Type, &e.Source, &e.SourceHash, &e.Widget, &e.Status, &e.StaleAfter,
		(*string)(&e.aliases), (*string)(&e.citations), (*string)(&e.formerly), (*string)(&e.links),
	}
}

func (e *Entry) counts() [5]*int32 {
	return [...]*int32{&e.Variables, &e.Findings, &e.Rules, &e.DeadRules, &e.Undistilled}
}

func (e *Entry) flags() [4]*bool {
	return [...]*bool{&e.Unported, &e.Edited, &e.Unverified, &e.Doubtful}
}

func (e *Entry) row() cache.Node {
	var fields []string
	for _, flag := range e.flags() {
		fields = append(fields, strconv.FormatBool(*flag)[:1])
	}
	for _, count := range e.counts() {
		fields = append(fields, strconv.Itoa(int(*count)))
	}
	for _, text := range e.texts() {
		fields = append(fields, strings.ReplaceAll(*text, fieldSeparator, " "))
	}
	return cache.Node{Path: e.Path, Revision: e.Revision, Stamp: e.Stamp, Modified: e.Modified, Summary: strings.Join(fields, fieldSeparator)}
}

// entryOf returns false for a damaged row.
func entryOf(row cache.Node) (Entry, bool) {
	e := Entry{Path: row.Path, Revision: row.Revision, Stamp: row.Stamp, Modified: row.Modified, loadedFrom: row.Row}
	if strings.Count(row.Summary, fieldSeparator)+1 != len(e.flags())+len(e.counts())+len(e.texts()) {
		return e, false
	}
	next := func() (field string) {
		field, row.Summary, _ = strings.Cut(row.Summary, fieldSeparator)
		return field
	}
	for _, flag := range e.flags() {
		*flag = next() == "t"
	}
	for _, count := range e.counts() {
		n, _ := strconv.ParseInt(next(), 10, 32)
		*count = int32(n)
	}
	for _, text := range e.texts() {
		// An empty slice of the string would still be a pointer for the collector to follow.
		if field := next(); field != "" {
			*text = field
		}
	}
	return e, true
}
