package graph

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
)

// A Move gives a node a new path and id. It says how links must read afterwards
// to lead where they lead now.
type Move struct {
	Graph
	Node     *catalog.Entry
	Path, ID string
}

func (m Move) newName() string { return path.Base(okf.Stem(m.Path)) }

// Affected returns the other nodes whose links may need rewriting: those that
// link to the node, and those whose links its new name could capture.
func (m Move) Affected() []*catalog.Entry {
	affected := byPath(slices.Concat(m.Backlinks(m.Node), m.Find(byTarget, m.newName()), m.Find(byTarget, ending(okf.Stem(m.Path)))))
	return slices.DeleteFunc(affected, func(entry *catalog.Entry) bool { return entry.Path == m.Node.Path })
}

// Rewrite returns a node's content with its links as they must be.
func (m Move) Rewrite(from *catalog.Entry, frontmatter okf.Fields, body string) (okf.Fields, string) {
	retarget := func(link okf.Link) string { return m.target(from, catalog.LinkOf(link)) }
	relations, changed := slices.Clone(frontmatter.Get(okf.KeyRelations).Entries()), false
	frontmatter = frontmatter.RewriteLinks(retarget)
	for i, entry := range relations {
		id := m.relationID(from, okf.RelationOf(entry).ID)
		if id == okf.RelationOf(entry).ID {
			continue
		}
		if relations[i], changed = okf.Text(id), true; entry.Kind == okf.KindMap {
			relations[i] = okf.Map(entry.Fields.With("id", okf.Text(id))...)
		}
	}
	if changed {
		frontmatter = frontmatter.With(okf.KeyRelations, okf.List(relations...))
	}
	return frontmatter, okf.RewriteLinks(body, retarget)
}

// endsInNewName reports whether the moved node could capture a link.
func (m Move) endsInNewName(target string) bool {
	return okf.Fold(path.Base(okf.Stem(target))) == okf.Fold(m.newName())
}

// relationID also pins a relation that was resolved by name, if that could change.
func (m Move) relationID(from *catalog.Entry, id string) string {
	switch to := m.Resolve(from, catalog.Link{Kind: catalog.RelationLink, Target: id}); {
	case to != nil && to.Path == m.Node.Path:
		return m.ID
	case to != nil && (from.Path == m.Node.Path || m.endsInNewName(id)):
		return to.ID
	}
	return id
}

func (m Move) target(from *catalog.Entry, link catalog.Link) string {
	to := m.Resolve(from, link)
	fromPath, toPath := m.after(from), m.after(to)
	toMoves, fromMoves := to != nil && toPath != to.Path, path.Dir(fromPath) != path.Dir(from.Path)
	// A link from the top that found its page lower down depends on where it stands.
	isLoose := to != nil && m.at(path.Join(m.Layout.Pages, link.Target)) != to
	switch {
	case link.Kind == catalog.WikiLink && to == nil:
		return link.Target
	case link.Kind == catalog.WikiLink:
		return m.wikiTarget(link.Target, to, toMoves, fromMoves)
	case strings.HasPrefix(link.Target, "/") && (toMoves || isLoose && (fromMoves || m.endsInNewName(link.Target))):
		return "/" + m.Layout.Within(toPath)
	case strings.HasPrefix(link.Target, "/") || !toMoves && !fromMoves:
		return link.Target
	case to == nil && from.Source != "":
		return link.Target // an attachment, which is beside the source
	case to == nil:
		toPath = path.Join(path.Dir(from.Path), link.Target)
	}
	return m.relative(from, to, toPath)
}

// relative returns a path from where a node will be. Links resolve from the
// source's folder first, so if it names another page there it starts at the top.
func (m Move) relative(from, to *catalog.Entry, toPath string) string {
	native, err := filepath.Rel(path.Dir(m.after(from)), toPath)
	relative := filepath.ToSlash(native)
	if rival := m.at(path.Join(path.Dir(from.Source), relative)); err != nil || from.Source != "" && rival != nil && rival != to {
		return "/" + m.Layout.Within(toPath)
	}
	return relative
}

func (m Move) after(entry *catalog.Entry) string {
	switch {
	case entry == nil:
		return ""
	case entry.Path == m.Node.Path:
		return m.Path
	}
	return entry.Path
}

// wikiTarget uses a bare name where only one node will have it, and else a path.
func (m Move) wikiTarget(target string, to *catalog.Entry, toMoves, fromMoves bool) string {
	name, full := path.Base(okf.Stem(m.after(to))), okf.Stem(m.Layout.Within(m.after(to)))
	isShared := slices.ContainsFunc(m.Find(catalog.ByName, name), func(other *catalog.Entry) bool { return other.Path != to.Path })
	isAlias := slices.Contains(m.Find(catalog.ByAlias, target), to) && !slices.Contains(m.Find(catalog.ByName, target), to)
	isBare := !strings.Contains(target, "/") && !okf.IsMarkdown(target)
	couldStray := m.endsInNewName(target) || fromMoves && (strings.HasPrefix(target, ".") || isShared)
	switch {
	case toMoves && isAlias, !toMoves && !couldStray:
		return target
	case toMoves && isBare && !isShared:
		return name
	case strings.HasPrefix(target, "/"), !strings.Contains(full, "/") && (isShared || !toMoves):
		return "/" + full // at the top there is no folder to name, and a bare name could mean a neighbour
	}
	return full
}
