package gaps

import (
	"cmp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
)

// A page is a node, or one that links ask for and nobody has written.
type page struct {
	// key is a node's path, or missingMark and the folded name.
	key string
	// node is nil if the page is missing.
	node *catalog.Entry
	// links are where its own lead, and dependents are the pages that lead here, by key.
	links      []link
	dependents []*page
	// relations counts the dependents that have a relation to it.
	relations int32
	// score and kinds are as it is ranked now.
	score int32
	kinds kindSet
}

// No path starts with missingMark.
const missingMark = "/"

type link struct {
	to         *page
	isRelation bool
}

// A target is a link before its page is looked up.
type target struct {
	key        string
	isRelation bool
}

func (p *page) isLinked() bool {
	return len(p.dependents) > 0 || slices.ContainsFunc(p.links, func(l link) bool { return l.isRelation || !strings.HasPrefix(l.to.key, missingMark) })
}

func byKey(a, b *page) int { return cmp.Compare(a.key, b.key) }

// open returns a page that is about to change.
func (l *List) open(key string) *page {
	p := l.pages[key]
	if p == nil {
		p = l.room.pages.New(page{key: l.room.keys.Clone(key)})
		l.pages[p.key] = p
	}
	l.changed[p] = true
	return p
}

// targets returns where a node's links lead, each place once.
func (l *List) targets(from *catalog.Entry) (targets []target) {
	for written := range from.Links {
		found := target{isRelation: written.Kind == catalog.RelationLink}
		if to := l.graph.Resolve(from, written); to != nil {
			found.key = to.Path
		} else if name := l.graph.Unwritten(from, written); name != "" {
			found.key = missingMark + okf.Fold(name)
		}
		if found.key != "" && found.key != from.Path {
			targets = append(targets, found)
		}
	}
	slices.SortFunc(targets, relationsFirst)
	return slices.CompactFunc(targets, func(a, b target) bool { return a.key == b.key })
}

// relationsFirst sorts by key. Of the links to one page, the first is the one that counts.
func relationsFirst(a, b target) int {
	switch {
	case a.key != b.key || a.isRelation == b.isRelation:
		return cmp.Compare(a.key, b.key)
	case a.isRelation:
		return -1
	}
	return 1
}

// trace follows the links of some nodes afresh. It is quickest if they are in order.
func (l *List) trace(pages []*page) {
	for stretch := range slices.Chunk(pages, 4096) {
		for i, targets := range l.targetsOfAll(stretch) {
			l.connect(stretch[i], targets)
		}
	}
}

// targetsOfAll is most of the work, so it is spread over the cores.
func (l *List) targetsOfAll(pages []*page) [][]target {
	const share = 128
	targets := make([][]target, len(pages))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for start := 0; start < len(pages); start += share {
		group.Go(func() error {
			for i := start; i < min(start+share, len(pages)); i++ {
				if node := pages[i].node; node != nil {
					targets[i] = l.targets(node)
				}
			}
			return nil
		})
	}
	_ = group.Wait() // none fails
	return targets
}

// connect replaces a page's links, if they differ.
func (l *List) connect(from *page, targets []target) {
	if slices.EqualFunc(from.links, targets, func(l link, t target) bool { return target{l.to.key, l.isRelation} == t }) {
		return
	}
	for _, old := range from.links {
		l.open(old.to.key).removeDependent(from, old.isRelation)
	}
	l.open(from.key).links = l.room.links.Make(len(targets))
	for i, t := range targets {
		to := l.open(t.key)
		to.addDependent(from, t.isRelation)
		from.links[i] = link{to, t.isRelation}
	}
}

func (p *page) addDependent(from *page, isRelation bool) {
	at, _ := slices.BinarySearchFunc(p.dependents, from, byKey)
	p.dependents = slices.Insert(p.dependents, at, from)
	if isRelation {
		p.relations++
	}
}

func (p *page) removeDependent(from *page, isRelation bool) {
	at, _ := slices.BinarySearchFunc(p.dependents, from, byKey)
	p.dependents = slices.Delete(p.dependents, at, at+1)
	if isRelation {
		p.relations--
	}
}

// nameOf spells a missing page as the first node that asks for it does.
func (l *List) nameOf(missing *page) string {
	name := missing.key[len(missingMark):]
	from := missing.dependents[0].node
	for written := range from.Links {
		if spelt := l.graph.Unwritten(from, written); okf.Fold(spelt) == name {
			return spelt
		}
	}
	return name
}
