package ingest

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline"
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
	// Filename is a path within raw/. Its extension tells the format.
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
	// Parts is the report on a file of several documents, such as an archive.
	Parts *Report
}

// direct is the part of a job that a Request adds.
type direct struct {
	request Request
	given   okf.Fields
	// file stores the source. stored is what that file holds now, if anything.
	file   store.File
	stored source
	// namesake is the path in raw/ that a new node is named after.
	namesake string
	freeID   string
	// ignoring excludes the node's former source, if this one is of another format.
	ignoring []store.File
	// exposed is the file of that source, if it was withheld under another name.
	// No batch will read it again, and so none would withhold it.
	exposed string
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
	if request.IsText && in.Encoding.Name != "" {
		// The mark keeps the next batch from reading it in the other encoding.
		request.Bytes = "\uFEFF" + strings.TrimPrefix(request.Bytes, "\uFEFF")
	}
	name := path.Join(store.RawDir, cmp.Or(request.Filename, "untitled.md"))
	jobs, err := in.unpack(ctx, sourceFile{path: name}, request.Bytes, nil)
	switch {
	case err != nil:
		return Outcome{}, err
	case jobs[0].Source != name:
		return in.archive(ctx, name, request, jobs)
	case jobs[0].Status != "":
		return Outcome{Document: jobs[0].Document}, nil
	}
	return in.single(ctx, jobs[0], request)
}

// single ingests a file that holds one document.
func (in *Ingester) single(ctx context.Context, j *job, request Request) (Outcome, error) {
	unplaced := *j
	prepare := func([]*job) error {
		*j = unplaced
		if err := in.prepareDirect(ctx, j, request, nil); err != nil || j.redacted == nil {
			return err
		}
		// Its title and names came from the original, so they are chosen again.
		redacted := j.redacted
		*j = unplaced
		return in.prepareDirect(ctx, j, request, redacted)
	}
	err := prepare(nil)
	if err == nil && request.DryRun {
		j.preview(newNames(in.Catalog, in.Store))
	} else if err == nil {
		err = in.writeDirect(ctx, j, prepare)
	}
	return Outcome{Document: j.Document, Frontmatter: j.merged.Frontmatter, FreeID: j.direct.freeID}, err
}

func (in *Ingester) writeDirect(ctx context.Context, j *job, prepare func([]*job) error) error {
	if j.writes() && j.direct.exposed != "" {
		if err := in.withhold(ctx, verdicts{j.direct.exposed: true}); err != nil {
			return err
		}
	}
	if j.writes() && j.isWithheld() { // before the file is there for git to find
		if err := in.withhold(ctx, verdicts{j.Source: true}); err != nil {
			return err
		}
	}
	if err := in.write(ctx, []*job{j}, prepare); err != nil || !j.writes() {
		return err
	}
	in.remember(j)
	return in.withhold(ctx, verdicts{j.Source: j.isWithheld()})
}

func (in *Ingester) prepareDirect(ctx context.Context, j *job, request Request, redacted *pipeline.Proposal) (err error) {
	j.direct = &direct{request: request}
	own := j.source.document(j.Source)
	ownTitle := okf.Title(okf.Parse(j.source.text).Frontmatter, &own.Outline, "")
	if redacted != nil {
		if own.Frontmatter, own.Body = redacted.Frontmatter, redacted.Body; ownTitle != "" {
			ownTitle = okf.Title(redacted.Frontmatter, &redacted.Outline, "")
			own.Title = ownTitle
		}
	}
	title := cmp.Or(request.Title, own.Title)
	isTitled := request.Title != "" || request.Filename != "" || ownTitle != ""
	if !isTitled {
		title = cmp.Or(request.ID, titleFromText(own.Body))
	}
	ownID := okf.OneLine(own.Frontmatter.Text(okf.KeyID))
	find := func() *catalog.Entry { return in.target(request, ownID, title, own.Body) }
	j.hasNode = func() bool { return find() != nil }

	entry := find()
	newID := firstFree(cmp.Or(j.direct.newID(ownID, title), "untitled"), "-", func(id string) bool { return in.Catalog.WithID(id) != nil })
	in.placeSource(ctx, j, entry, newID)
	if entry != nil && !isTitled {
		title = entry.Title
	}
	j.direct.given = givenKeys(request, title, cmp.Or(ownTitle, okf.Stem(path.Base(j.direct.namesake))))

	if entry != nil && j.Status == "" {
		reader := in.Store.Reader()
		defer reader.Close()
		if j.loadNode(reader, entry); j.Status == "" && !j.stale {
			in.guardNode(j, entry, own.Body, newID)
			err = in.deriveBaseline(ctx, j)
		}
	}
	if err != nil {
		return err
	}
	return in.propose(ctx, []*job{j}, request.Resolution)
}

// givenKeys leaves out a title that a batch ingest of the source would find too.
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

// deriveBaseline tells hand edits in a node with no `ingested` from the rest, by
// what the pipeline makes of the source that is being replaced.
func (in *Ingester) deriveBaseline(ctx context.Context, j *job) error {
	stored := j.direct.stored
	if j.Status != "" || j.base.Version > 0 || stored.text == "" {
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
