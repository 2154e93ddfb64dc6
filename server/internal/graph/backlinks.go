package graph

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
)

// byTarget finds the nodes that may link to something: under the place that a
// relative link points at, and under the last name in any other.
var byTarget = &catalog.Index{Keys: func(entry *catalog.Entry, yield func(string)) {
	for link := range entry.Links {
		if link.Kind == catalog.RelationLink {
			yield(link.Target)
			link.Target = relationTarget(link.Target)
		}
		if link.Kind == catalog.MarkdownLink && !strings.HasPrefix(link.Target, "/") {
			for _, folder := range folders(entry) {
				yield(okf.Stem(path.Join(folder, link.Target)))
			}
			continue
		}
		yield(link.Target)
		yield(path.Base(okf.Stem(link.Target)))
	}
}}

// Backlinks returns the other nodes that link to a node, by path.
func (g Graph) Backlinks(to *catalog.Entry) []*catalog.Entry {
	var candidates []*catalog.Entry
	collect := func(key string) { candidates = append(candidates, g.Find(byTarget, key)...) }
	for _, index := range []*catalog.Index{catalog.ByID, catalog.ByTitle, catalog.ByAlias, catalog.ByName, catalog.ByPlace, catalog.ByFormerName} {
		index.Keys(to, collect)
	}
	catalog.ByPlace.Keys(to, func(place string) {
		if slices.ContainsFunc(folderPages, func(page string) bool { return strings.EqualFold(page, path.Base(place)) }) {
			collect(path.Dir(place))
			collect(path.Base(path.Dir(place)))
			collect("/")
		}
	})
	slices.SortFunc(candidates, func(a, b *catalog.Entry) int { return cmp.Compare(a.Path, b.Path) })
	return slices.DeleteFunc(slices.Compact(candidates), func(from *catalog.Entry) bool {
		return from.Path == to.Path || !g.linksTo(from, to)
	})
}

func (g Graph) linksTo(from, to *catalog.Entry) bool {
	for link := range from.Links {
		if found := g.Resolve(from, link); found != nil && found.Path == to.Path {
			return true
		}
	}
	return false
}

// Mentioning returns the nodes with a link that ends in the name, wherever it leads.
func (g Graph) Mentioning(name string) []*catalog.Entry { return g.Find(byTarget, name) }

// Outlinks returns the other nodes that a node links to, by path.
func (g Graph) Outlinks(from *catalog.Entry) []*catalog.Entry {
	var found []*catalog.Entry
	for link := range from.Links {
		if to := g.Resolve(from, link); to != nil && to.Path != from.Path {
			found = append(found, to)
		}
	}
	slices.SortFunc(found, func(a, b *catalog.Entry) int { return cmp.Compare(a.Path, b.Path) })
	return slices.Compact(found)
}
