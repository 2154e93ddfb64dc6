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
	// Err, if set, is why it could not be read.
	Err error

	path   string // that its source has, or would have, in raw/
	source source
}

// Skim returns the document without its outline, which is most of a parse.
func (s Specimen) Skim() stage.Document {
	file := okf.Parse(s.source.text)
	// The title is nearly always at the top.
	const topBytes = 256
	top := okf.Truncate(file.Body, topBytes)
	outline := okf.ParseOutline(top[:strings.LastIndexByte(top, '\n')+1], 1)
	if len(outline.Headings) == 0 && !file.Frontmatter.Has(okf.KeyTitle) {
		outline = okf.ParseOutline(file.Body, 1)
	}
	title := okf.Title(file.Frontmatter, &outline, cmp.Or(s.source.namesake, s.path))
	return stage.Document{Path: s.path, Title: title, Frontmatter: file.Frontmatter, Body: file.Body}
}

// TypedNodes returns the nodes whose type a person gave, corrected or confirmed.
func (in *Ingester) TypedNodes(ctx context.Context) ([]Specimen, error) {
	in.Catalog.Refresh()
	return gather(ctx, in.Catalog.All(), runtime.GOMAXPROCS(0), func(entry *catalog.Entry) ([]Specimen, error) {
		if entry.Type == "" {
			return nil, nil
		}
		node, err := in.Catalog.Read(entry)
		if err != nil {
			return []Specimen{{Name: entry.Path, Err: err}}, nil //nolint:nilerr // it fails this document alone
		}
		if merge.BaselineOf(node.Frontmatter).Confidence(node.Frontmatter) > 0 {
			return nil, nil
		}
		within := in.Catalog.Layout.Within(entry.Path)
		return []Specimen{{Name: entry.Path, path: cmp.Or(entry.Source, path.Join(store.RawDir, within)), source: source{text: okf.Normalize(node.Text())}}}, nil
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
		specimens, err := in.readFile(ctx, file.path, name)
		if errors.Is(err, errUnknownKind) && file.within != "" {
			return nil, nil
		} else if err != nil {
			return []Specimen{{Name: file.within, Err: err}}, nil //nolint:nilerr // it fails this document alone
		}
		for i := range specimens {
			specimens[i].Name = file.within
		}
		return specimens, nil
	})
}

var errUnknownKind = errors.New("no importer reads this kind of file; save it as markdown, or add an importer to okfwiki.yaml")

// readFile returns what a file would bring to the first stage.
func (in *Ingester) readFile(ctx context.Context, file, name string) ([]Specimen, error) {
	reads, err := in.Pipeline.Reads(ctx, name)
	if err != nil {
		return nil, err
	} else if !reads && !okf.IsMarkdown(name) {
		return nil, errUnknownKind
	}
	bytes, err := readOutside(file, name)
	if err != nil {
		return nil, store.Cause(err)
	}
	jobs, err := in.unpack(ctx, sourceFile{path: name}, bytes, nil)
	var specimens []Specimen
	for _, j := range jobs {
		if j.Status == "" {
			specimens = append(specimens, Specimen{path: j.Source, source: source{text: j.source.text, namesake: j.source.namesake}})
		}
	}
	if err == nil && specimens == nil {
		problem := jobs[0].Diagnostics[0]
		problem.Path = ""
		return nil, problem
	}
	return specimens, err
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
