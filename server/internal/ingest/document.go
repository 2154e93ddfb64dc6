package ingest

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/merge"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// A Request is one document that is handed over. All but Bytes is optional.
type Request struct {
	Bytes string
	// IsText is true if Bytes is UTF-8, whatever the encoding of sources.
	IsText bool
	// Filename is a path within raw/ that has a markdown extension.
	Filename                   string
	ID, Title, Type, SourceURL string
	Resolution                 merge.Resolution
	DryRun                     bool
}

// An Outcome is what became of a [Request].
type Outcome struct {
	Document
	// Frontmatter is the node's, as it now is or would be.
	Frontmatter okf.Fields
	// FreeID is offered when the document is unrelated to the node it would update.
	FreeID string
}

// direct is the part of a job that a Request adds.
type direct struct {
	request Request
	given   okf.Fields
	// file stores the source. stored is what that file holds now, if anything.
	file   store.File
	stored source
	// wanted is the source's name within raw/, were it free. A new node takes it.
	wanted string
	freeID string
}

func (d *direct) changesSource(s source) bool { return d.stored.hash != s.hash }

func (d *direct) newID(own, title string) string {
	return cmp.Or(d.request.ID, own, okf.Slug(title, "-"))
}

// Document stores a source in raw/ and ingests it. Unless the status is created
// or updated, nothing is stored.
func (in *Ingester) Document(ctx context.Context, request Request) (Outcome, error) {
	if !request.DryRun {
		if err := in.Store.Settle(ctx); err != nil {
			return Outcome{}, err
		}
	}
	in.Catalog.Refresh()
	j := new(job)
	prepare := func([]*job) error { return in.prepareDirect(ctx, j, request) }
	err := prepare(nil)
	if err == nil && request.DryRun {
		j.preview(newNames(in.Catalog, in.Store))
	} else if err == nil {
		err = in.write(ctx, []*job{j}, prepare)
	}
	if err != nil {
		return Outcome{}, err
	}
	if !request.DryRun && j.writes() {
		in.remember(j, 0)
	}
	return Outcome{j.Document, j.merged.Frontmatter, j.direct.freeID}, nil
}

func (in *Ingester) prepareDirect(ctx context.Context, j *job, request Request) (err error) {
	if request.IsText && in.Encoding.Name != "" {
		// The mark keeps the next batch from reading it in the other encoding.
		request.Bytes = "\uFEFF" + strings.TrimPrefix(request.Bytes, "\uFEFF")
	}
	*j = job{direct: &direct{request: request}}
	j.Source = path.Join(store.RawDir, cmp.Or(request.Filename, "untitled.md"))
	if j.source, err = decodeSource(request.Bytes, in.Encoding); err != nil {
		j.fail(err)
		return nil
	}
	own := j.source.document(j.Source)
	title := cmp.Or(request.Title, own.Title)
	isTitled := request.Title != "" || request.Filename != "" || own.Title != okf.Stem(path.Base(j.Source))
	if !isTitled {
		title = cmp.Or(request.ID, titleFromText(own.Body))
	}
	ownID := okf.OneLine(own.Frontmatter.Text(okf.KeyID))
	find := func() *catalog.Entry { return in.target(request, ownID, title, own.Body) }
	j.hasNode = func() bool { return find() != nil }

	entry := find()
	newID := firstFree(cmp.Or(j.direct.newID(ownID, title), "untitled"), "-", func(id string) bool { return in.Catalog.WithID(id) != nil })
	in.placeSource(j, entry, newID)
	if entry != nil && !isTitled {
		title = entry.Title
	}
	// A title from the file name must be the one of the name it is stored under.
	j.direct.given = givenKeys(request, title, okf.Title(okf.Parse(j.source.text).Frontmatter, &own.Outline, j.Source))

	if entry != nil && j.Status == "" {
		reader := in.Store.Reader()
		defer reader.Close()
		if j.loadNode(reader, entry); j.Status == "" && !j.stale {
			j.guardNode(own.Body, newID)
			err = in.deriveBaseline(ctx, j)
		}
	}
	if err != nil {
		return err
	}
	return in.propose(ctx, []*job{j}, request.Resolution)
}

func givenKeys(request Request, title, naturalTitle string) okf.Fields {
	if title == naturalTitle {
		title = ""
	}
	return slices.DeleteFunc(okf.Fields{
		{Key: okf.KeyTitle, Value: okf.Text(title)},
		{Key: okf.KeyType, Value: okf.Text(request.Type)},
		{Key: "source_url", Value: okf.Text(request.SourceURL)},
	}, func(field okf.Field) bool { return field.Value.Text == "" })
}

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

// placeSource chooses the file that stores the source: the node's own, or else a
// free one. A file with this very text and no node is free.
func (in *Ingester) placeSource(j *job, entry *catalog.Entry, newID string) {
	d := j.direct
	read := func(name string) error {
		bytes, _, err := in.Store.Read(name)
		d.file, d.stored = store.File{Path: name, Text: d.request.Bytes}, source{}
		if err == nil {
			d.file.Replaces = okf.HashText(bytes)
			d.stored, _ = decodeSource(bytes, in.Encoding)
		}
		return err
	}
	if entry != nil && okf.IsMarkdown(entry.Source) && in.Catalog.BoundTo(entry.Source) == entry {
		j.Source = entry.Source
		if err := read(j.Source); err != nil && !store.IsMissing(err) {
			j.fail(err)
		}
		return
	}
	name := d.request.Filename
	if name == "" {
		if entry != nil {
			newID = entry.ID
		}
		if name = newID + ".md"; store.CheckPath(name) != nil {
			name = cmp.Or(okf.Slug(newID, "-"), "untitled") + ".md"
		}
	}
	d.wanted = name
	extension := path.Ext(name)
	j.Source = firstFree(path.Join(store.RawDir, okf.Stem(name)), "-", func(stem string) bool {
		_ = read(stem + extension)
		return len(in.Catalog.Find(catalog.ByPlace, stem)) > 0 ||
			d.file.Replaces != "" && (d.changesSource(j.source) || isIgnored(in.Store, stem+extension))
	}) + extension
}

// guardNode reports a conflict where the request would replace more than its
// sender can have meant to.
func (j *job) guardNode(body, freeID string) {
	d := j.direct
	if d.request.Resolution == merge.Overwrite {
		return
	}
	if likeness, telling := compare(j.node.Body, body); d.request.ID == "" && telling && likeness < unrelatedLikeness {
		j.Status, d.freeID = Conflict, freeID
		j.report(okf.SeverityError, "unrelated-namesake",
			fmt.Sprintf("the node %q has the same title or id, but next to nothing else in common with this document", j.ID),
			fmt.Sprintf("give id %q to add it as a new node, or id %q to replace that one", freeID, j.ID))
	} else if d.file.Replaces != "" && j.base.Version > 0 && d.stored.hash != j.base.Source && d.changesSource(j.source) && d.request.Resolution == "" {
		j.Status, j.Diff = Conflict, diff(j.Source, "the new document", d.stored.text, j.source.text)
		j.report(okf.SeverityError, "source-edited", "the stored source has been edited since it was last ingested, so nothing was written",
			"bring those edits into your text, then ingest with overwrite")
	}
}

// deriveBaseline tells hand edits in a node with no `ingested` from the rest, by
// what the pipeline makes of the source that is being replaced.
func (in *Ingester) deriveBaseline(ctx context.Context, j *job) error {
	stored := j.direct.stored
	if j.Status != "" || j.base.Version > 0 || stored.hash == "" {
		return nil
	}
	doc := stored.document(j.Source)
	doc.Direct = true
	proposals, err := in.Pipeline.Run(ctx, []stage.Document{doc})
	if err == nil && !proposals[0].Failed() {
		j.base = (&job{source: stored}).proposalOf(proposals[0]).Baseline()
	}
	return err
}
