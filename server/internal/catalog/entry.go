package catalog

import (
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/config"
	"github.com/okfwiki/okfwiki/server/internal/merge"
	"github.com/okfwiki/okfwiki/server/internal/search"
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

func summarize(layout config.Layout, node *Node, outline *okf.Outline) *Entry {
	fields, name := node.Frontmatter, node.Info.Path
	baseline, variables, findings, rules := merge.BaselineOf(fields), fields.Variables(), fields.Findings(), fields.Rules()
	author := fields.Get("generated").Fields.Text("by")
	entry := &Entry{
		Path: name, Stamp: node.Info.Stamp, Modified: node.Info.Modified.UnixNano(), Revision: node.Revision,
		ID:         layout.ID(name, fields),
		Title:      okf.Truncate(okf.Title(fields, outline, name), okf.MaxTitleBytes),
		Type:       okf.Truncate(fields.Text(okf.KeyType), okf.MaxTitleBytes),
		SourceHash: baseline.Source,
		Edited:     baseline.Version > 0 && !baseline.OwnsBody(node.Body),
		Status:     okf.Truncate(fields.Text("status"), okf.MaxTitleBytes),
		Unverified: author != "" && !strings.HasPrefix(author, "human:") && search.Trust(fields) == search.Unverified,
		Doubtful:   merge.IsDoubtful(baseline.Confidence(fields)),
		StaleAfter: fields.Text("stale_after"),
		Widget:     fields.Text(okf.KeyWidget),
		Variables:  int32(len(variables)),
		Findings:   int32(len(findings)),
		Rules:      int32(len(rules)),
		aliases:    listOf(append(fields.Get("aliases").Strings(), fields.Get("alias").Strings()...)),
		formerly:   listOf(fields.Get(okf.KeyMovedFrom).Strings()),
		links:      listOf(packLinks(fields, outline)),
	}
	for _, rule := range rules {
		if variables.Check(rule.When) != nil {
			entry.DeadRules++
		}
	}
	for _, finding := range findings {
		// A baseline rule matches every finding, and has learnt from none.
		if len(variables) > 0 && !slices.ContainsFunc(rules, func(rule okf.Rule) bool {
			return rule.Matches(finding.Settings) && (len(rule.When) > 0 || len(finding.Settings) == 0)
		}) {
			entry.Undistilled++
		}
	}
	if sources := SourcesOf(fields); len(sources) > 0 {
		entry.Source, entry.citations = sources[0], listOf(sources[1:])
	}
	entry.Unported = entry.Widget == "" && slices.ContainsFunc(outline.Fences, func(fence okf.Fence) bool {
		// Most jsx is a code sample. Beside sliders it was meant as a widget.
		words := strings.Fields(strings.ToLower(fence.Info))
		return len(words) > 0 && (words[0] == "jsx" && entry.Variables > 0 || slices.Contains(words[1:], "widget"))
	})
	return entry
}

// SourcesOf returns those of a node's `source_files` that are in raw/.
func SourcesOf(frontmatter okf.Fields) []string {
	var sources []string
	for _, source := range frontmatter.Get(okf.KeySources).Strings() {
		if source = path.Clean(source); strings.HasPrefix(source, store.RawDir+"/") && store.CheckPath(source) == nil {
			sources = append(sources, source)
		}
	}
	return sources
}

func packLinks(fields okf.Fields, outline *okf.Outline) []string {
	var packed []string
	for _, relation := range fields.Relations() {
		packed = append(packed, string(RelationLink)+relation.ID)
	}
	for _, link := range slices.Concat(fields.Without(okf.KeyRelations, okf.KeyIngested).Links(), outline.Links) {
		packed = append(packed, string(LinkOf(link).Kind)+link.Target)
	}
	slices.Sort(packed)
	return slices.Compact(packed)
}

// WidgetPath returns the file of a widget, or "" for an id that is not flat.
func WidgetPath(widgetID string) string {
	name := store.WidgetsDir + "/" + widgetID + ".html"
	if strings.ContainsAny(widgetID, `/\`) || store.CheckPath(name) != nil {
		return ""
	}
	return name
}
