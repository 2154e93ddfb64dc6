package ingest

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/merge"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// target returns the node that a request updates, or nil for a new one.
func (in *Ingester) target(request Request, ownID, title, body string) *catalog.Entry {
	if request.ID != "" {
		return in.Catalog.WithID(request.ID)
	}
	if entry := in.Catalog.WithID(ownID); entry != nil {
		return entry
	}
	namesakes := in.Catalog.Find(catalog.ByTitle, title)
	if bound := in.Catalog.BoundTo(path.Join(store.RawDir, request.Filename)); bound != nil {
		// With another title, only the text shows it to be a new version of that file.
		if slices.Contains(namesakes, bound) || len(namesakes) == 0 && in.likeness(bound, body) >= revisedLikeness {
			return bound
		}
	}
	if len(namesakes) < 2 {
		return first(namesakes)
	}
	best, bestLikeness := namesakes[0], 0.0
	for _, entry := range namesakes[:min(len(namesakes), maxNamesakes)] {
		if likeness := in.likeness(entry, body); likeness > bestLikeness {
			best, bestLikeness = entry, likeness
		}
	}
	return best
}

// maxNamesakes bounds the nodes of one title that are read to pick the closest.
const maxNamesakes = 200

func first(entries []*catalog.Entry) *catalog.Entry {
	if len(entries) == 0 {
		return nil
	}
	return entries[0]
}

func (in *Ingester) likeness(entry *catalog.Entry, body string) float64 {
	node, err := in.Catalog.Read(entry)
	if err != nil {
		return 0
	}
	likeness, _ := compare(node.Body, body)
	return likeness
}

// guardNode reports a conflict where the request would replace more than its
// sender can have meant to.
func (in *Ingester) guardNode(j *job, entry *catalog.Entry, body, freeID string) {
	d, ingested := j.direct, in.ingestedHash(entry)
	if d.request.Resolution == merge.Overwrite {
		return
	}
	if likeness, telling := compare(j.node.Body, body); d.request.ID == "" && telling && likeness < unrelatedLikeness {
		j.Status, d.freeID = Conflict, freeID
		j.report(okf.SeverityError, "unrelated-namesake",
			fmt.Sprintf("the node %q has the same title or id, but next to nothing else in common with this document", j.ID),
			fmt.Sprintf("give id %q to add it as a new node, or id %q to replace that one", freeID, j.ID))
	} else if d.file.Replaces != "" && j.base.Version > 0 && d.stored.hash != ingested && d.changesSource(j.source) {
		// No stage has seen the stored text, so one that redacts has had no say.
		if j.Status = Conflict; !in.Custom && !isMasked(j.base.Source) && d.stored.text != "" {
			j.Diff = Diff(j.Source, "the new document", d.stored.text, j.source.text)
		}
		j.report(okf.SeverityError, "source-edited", "the stored source has been edited since it was last ingested, so nothing was written",
			"bring those edits into your text, then ingest with overwrite")
	}
}

// placeSource chooses the file that stores the source: the node's own, or else a
// free one.
func (in *Ingester) placeSource(ctx context.Context, j *job, entry *catalog.Entry, newID string) {
	d, own := j.direct, ""
	if entry != nil && entry.Source != "" && in.Catalog.BoundTo(entry.Source) == entry {
		renamed, err := in.renamedSource(ctx, entry)
		if err != nil {
			j.fail(err)
		}
		own = cmp.Or(renamed, entry.Source)
	}
	if own != "" && in.canReplace(own, j.Source) && !in.isElsewhere(own) {
		j.Source, d.namesake = own, markdownName(own)
	} else {
		if entry != nil {
			newID = entry.ID
		}
		wanted := path.Join(store.RawDir, cmp.Or(d.request.Filename, fileNameFor(newID)))
		extension := path.Ext(wanted)
		j.Source = firstFree(strings.TrimSuffix(wanted, extension), "-", func(stem string) bool { return !in.isFree(stem+extension, j.source, entry) }) + extension
		// The source of a deleted node keeps its name, but leaves the node's free.
		if d.namesake = markdownName(j.Source); isIgnored(in.Store, wanted) {
			d.namesake = markdownName(wanted)
		}
		if own != "" {
			in.supersede(j, entry, own)
		}
	}
	d.file, d.stored = store.File{Path: j.Source, Text: d.request.Bytes}, source{}
	if bytes, _, err := in.Store.Read(j.Source); err == nil {
		d.file.Replaces, d.stored.hash = okf.HashText(bytes), hashImported(bytes)
		if okf.IsMarkdown(j.Source) {
			d.stored, _ = decodeSource(bytes, in.Encoding) // what cannot be read differs from any text
		}
	} else if !store.IsMissing(err) {
		j.fail(err)
	}
}

// canReplace is true if a source is of the new file's format, and no part of an archive.
func (in *Ingester) canReplace(source, file string) bool {
	for name := range upwards(path.Dir(source)) {
		if _, err := in.Store.Stat(name); err == nil {
			return false
		}
	}
	return okf.IsMarkdown(source) && okf.IsMarkdown(file) || strings.EqualFold(path.Ext(source), path.Ext(file))
}

// isElsewhere is true of a withheld original that only another clone has. Git
// would let a file of that name replace it there without a word.
func (in *Ingester) isElsewhere(name string) bool {
	if _, err := in.Store.Stat(name); err == nil {
		return false
	}
	withheld, err := ReadWithheld(in.Store)
	return err == nil && withheld.Has(name)
}

// supersede keeps a node's former source from becoming a second node.
func (in *Ingester) supersede(j *job, entry *catalog.Entry, former string) {
	list, err := ReadIgnoreList(in.Store)
	if err != nil {
		j.fail(err)
		return
	}
	if former != entry.Source && isMasked(entry.SourceHash) {
		for name := range upwards(former) {
			if _, err := in.Store.Stat(name); err == nil {
				j.direct.exposed = name
				break
			}
		}
	}
	j.direct.ignoring = list.With([]string{former})
	j.report(okf.SeverityNote, "source-replaced", fmt.Sprintf("the node now follows this file; %s stays, and is listed in %s", former, store.IgnoreFile), "")
}

func fileNameFor(id string) string {
	if store.CheckPath(id+".md") != nil {
		id = cmp.Or(okf.Slug(id, "-"), "untitled")
	}
	return id + ".md"
}

// isFree is also true of a file that has this very text and no node. The node
// that is to have it, if any, may share its name.
func (in *Ingester) isFree(name string, text source, node *catalog.Entry) bool {
	if in.isElsewhere(name) || slices.ContainsFunc(in.Catalog.Find(catalog.ByPlace, okf.Stem(name)), func(other *catalog.Entry) bool { return other != node }) {
		return false
	}
	bytes, _, err := in.Store.Read(name)
	return err != nil || hashFile(name, bytes, in.Encoding) == text.hash && !isIgnored(in.Store, name)
}
