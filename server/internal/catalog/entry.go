package catalog

import (
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/cache"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// An Entry is what is known of a node without opening its file. It is never
// changed once it is in a catalog.
type Entry struct {
	Path     string
	Stamp    store.Stamp
	Modified int64 // Unix nanoseconds
	Revision string

	ID, Title, Type string
	// Source is the file in raw/ that the node is bound to, and SourceHash what
	// that held when it was last ingested. Either may be empty.
	Source, SourceHash string
	Widget             string
	// Unported is true if the body has a widget that was not installed.
	Unported bool
	// Edited is true if the body is no longer what was ingested.
	Edited bool
	// Status and StaleAfter are the Open Knowledge Format's keys, as written.
	Status, StaleAfter string
	// Unverified is true if that format's `generated` names a machine, and
	// `verified` names nobody.
	Unverified bool
	// Doubtful is true if the type is a guess of low confidence.
	Doubtful bool

	Variables, Findings, Rules int32
	// DeadRules cannot fire, and Undistilled findings have no rule for their settings.
	DeadRules, Undistilled int32

	aliases, citations, formerly list
	links                        list // each a LinkKind, then the target

	// loadedFrom is its row in the index, if it came from the cache.
	loadedFrom cache.Row
}

// A list is strings packed into one, which keeps 100,000 entries small and
// quick to load.
type list string

const listSeparator = "\x01"

var dropSeparators = strings.NewReplacer(listSeparator, " ", fieldSeparator, " ")

func listOf(items []string) list {
	for i, item := range items {
		items[i] = dropSeparators.Replace(item)
	}
	return list(strings.Join(items, listSeparator))
}

func (l list) each(yield func(string) bool) {
	if l != "" {
		strings.SplitSeq(string(l), listSeparator)(yield)
	}
}

// A LinkKind says how a link was written, which decides how it resolves.
type LinkKind byte

// The kinds of link.
const (
	RelationLink LinkKind = 'r'
	MarkdownLink LinkKind = 'm'
	WikiLink     LinkKind = 'w'
)

// A Link is a node's reference to another node or file, as written.
type Link struct {
	Kind   LinkKind
	Target string
}

// LinkOf returns the catalog's form of a link in a body.
func LinkOf(link okf.Link) Link {
	if link.Wiki {
		return Link{WikiLink, link.Target}
	}
	return Link{MarkdownLink, link.Target}
}

// Links yields each distinct link of the node.
func (e *Entry) Links(yield func(Link) bool) {
	for packed := range e.links.each {
		if packed != "" && !yield(Link{LinkKind(packed[0]), packed[1:]}) {
			return
		}
	}
}

// WidgetPath returns the file of a widget, or "" for an id that is not flat.
func WidgetPath(widgetID string) string {
	name := store.WidgetsDir + "/" + widgetID + ".html"
	if strings.ContainsAny(widgetID, `/\`) || store.CheckPath(name) != nil {
		return ""
	}
	return name
}
