package ingest

import (
	"cmp"
	"context"
	"errors"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/merge"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// A Specimen is a document that is read to be classified or learned from, and
// never written.
type Specimen struct {
	// Name is a node's path, or a file's path within what was named.
	Name string

	path string // that its source has, or would have, in raw/
	// read is put off, so that to classify a folder takes the memory of one batch.
	read func() (source, error)
}

// alreadyRead is for what is costly to read again, or could not be read.
func alreadyRead(name, place string, s source, err error) Specimen {
	return Specimen{name, place, func() (source, error) { return s, err }}
}

// Skim returns the document without its outline, which is most of a parse.
func (s Specimen) Skim() (stage.Document, error) {
	source, err := s.read()
	if err != nil {
		return stage.Document{}, err
	}
	file := okf.Parse(source.text)
	// The title is nearly always at the top.
	const topBytes = 256
	top := okf.Truncate(file.Body, topBytes)
	outline := okf.ParseOutline(top[:strings.LastIndexByte(top, '\n')+1], 1)
	if len(outline.Headings) == 0 && !file.Frontmatter.Has(okf.KeyTitle) {
		outline = okf.ParseOutline(file.Body, 1)
	}
	title := okf.Title(file.Frontmatter, &outline, cmp.Or(source.namesake, s.path))
	return stage.Document{Path: s.path, Title: title, Frontmatter: file.Frontmatter, Body: file.Body}, nil
}

// TypedNodes returns the nodes whose type a person gave, corrected or confirmed.
func (in *Ingester) TypedNodes(ctx context.Context) ([]Specimen, error) {
	in.Catalog.Refresh()
	return gather(ctx, in.Catalog.All(), runtime.GOMAXPROCS(0), func(entry *catalog.Entry) ([]Specimen, error) {
		if entry.Type == "" {
			return nil, nil
		}
		if node, err := in.Catalog.Read(entry); err == nil && merge.BaselineOf(node.Frontmatter).Confidence(node.Frontmatter) > 0 {
			return nil, nil
		}
		place := cmp.Or(entry.Source, path.Join(store.RawDir, in.Catalog.Layout.Within(entry.Path)))
		return []Specimen{{entry.Path, place, func() (source, error) {
			node, err := in.Catalog.Read(entry)
			if err != nil {
				return source{}, err
			}
			return source{text: okf.Normalize(node.Text())}, nil
		}}}, nil
	})
}

// ReadSpecimens reads a file, or those in a folder that can be ingested. top is
// its absolute path, and place the path that the stages are to see for it.
func (in *Ingester) ReadSpecimens(ctx context.Context, top, place string) ([]Specimen, error) {
	listed, err := in.listOutside(top)
	if err != nil {
		return nil, err
	}
	ignored, err := ReadIgnoreList(in.Store)
	if err != nil {
		return nil, err
	}
	return gather(ctx, listed.files, runtime.GOMAXPROCS(0), func(file outsideFile) ([]Specimen, error) {
		name := path.Join(place, file.within)
		if file.within != "" && ignored.matches(name, false) {
			return nil, nil
		}
		if okf.IsMarkdown(name) {
			return []Specimen{{file.within, name, func() (source, error) { return in.readMarkdown(ctx, file.path, name) }}}, nil
		}
		jobs, err := in.readFile(ctx, file.path, name)
		if errors.Is(err, errUnknownKind) && file.within != "" {
			return nil, nil
		} else if err != nil {
			return []Specimen{alreadyRead(file.within, name, source{}, err)}, nil
		}
		specimens := make([]Specimen, len(jobs))
		for i, j := range jobs {
			specimens[i] = alreadyRead(file.within, j.Source, source{text: j.source.text, namesake: j.source.namesake}, nil)
		}
		return specimens, nil
	})
}

func (in *Ingester) readMarkdown(ctx context.Context, file, name string) (source, error) {
	jobs, err := in.readFile(ctx, file, name)
	if err != nil {
		return source{}, err
	}
	return jobs[0].source, nil
}

var errUnknownKind = errors.New("no importer reads this kind of file; save it as markdown, or add an importer to okfwiki.yaml")

// readFile returns what a file would bring to the first stage.
func (in *Ingester) readFile(ctx context.Context, file, name string) ([]*job, error) {
	if !okf.IsMarkdown(name) {
		if reads, err := in.Pipeline.Reads(ctx, name); err != nil || !reads {
			return nil, cmp.Or(err, errUnknownKind)
		}
	}
	bytes, err := readOutside(file, name)
	if err != nil {
		return nil, store.Cause(err)
	}
	jobs, err := in.unpack(ctx, sourceFile{path: name}, bytes, nil)
	open := slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool { return j.Status != "" })
	if err == nil && len(open) == 0 {
		problem := jobs[0].Diagnostics[0]
		problem.Path = ""
		return nil, problem
	}
	return open, err
}

// gather runs work on several items at once, and joins the results in order.
func gather[Item, Result any](ctx context.Context, items []Item, workers int, work func(Item) ([]Result, error)) ([]Result, error) {
	results := make([][]Result, len(items))
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for i := 0; i < len(items) && groupCtx.Err() == nil; i++ {
		group.Go(func() (err error) {
			results[i], err = work(items[i])
			return err
		})
	}
	err := cmp.Or(group.Wait(), ctx.Err())
	return slices.Concat(results...), err
}
