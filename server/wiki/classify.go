package wiki

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/ingest"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// ClassifyRequest asks what types the pipeline would give, by someone with the
// run of the machine.
type ClassifyRequest struct {
	// Paths are files and folders anywhere. None means the nodes that people typed.
	Paths []string
	// Blind hides each document's type and subtype from the stages.
	Blind bool
}

// A Classified is one document with the type that it got.
type Classified struct {
	Source string `json:"source"`
	ingest.Verdict
	// Given has the types that were hidden.
	Given []string `json:"given,omitempty"`
}

// Classify runs the configured pipeline, and writes nothing.
func (w *Wiki) Classify(ctx context.Context, request ClassifyRequest) ([]Classified, error) {
	e, err := w.engine(ctx)
	if err != nil {
		return nil, err
	}
	defer e.release()
	specimens, err := w.specimensIn(ctx, e, request.Paths)
	if err != nil {
		return nil, err
	}
	documents := make([]Classified, len(specimens))
	var hidden []string
	if request.Blind {
		hidden = []string{okf.KeyType, okf.KeySubtype}
	}
	for i, s := range specimens {
		if documents[i].Source = s.Name; request.Blind {
			doc, _ := s.Skim() // its verdict will say why it cannot be read
			documents[i].Given = doc.Frontmatter.Get(okf.KeyType).Strings()
		}
	}
	// To find that out after a slow or costly stage has run would be a waste.
	if request.Blind && !slices.ContainsFunc(documents, func(d Classified) bool { return len(d.Given) > 0 }) {
		return nil, errors.New("no document has a type that a person gave, so there is nothing to score against; put `type` in the frontmatter of some")
	}
	verdicts, err := e.Classify(ctx, specimens, hidden)
	if err != nil {
		return nil, err
	}
	for i, verdict := range verdicts {
		documents[i].Verdict = verdict
	}
	return documents, nil
}

func (w *Wiki) specimensIn(ctx context.Context, e *engine, names []string) (all []ingest.Specimen, err error) {
	if len(names) == 0 {
		return e.TypedNodes(ctx)
	}
	for _, name := range names {
		specimens, shown, err := w.readSpecimens(ctx, e, name)
		if err != nil {
			return nil, err
		}
		for _, s := range specimens {
			s.Name = path.Join(shown, s.Name)
			all = append(all, s)
		}
	}
	return all, nil
}

// readSpecimens reads a file or a folder, and returns the name to show for it.
func (w *Wiki) readSpecimens(ctx context.Context, e *engine, name string) (specimens []ingest.Specimen, shown string, err error) {
	top, err := w.absolute(name)
	if err == nil {
		top, err = filepath.EvalSymlinks(top)
	}
	if err != nil {
		return nil, "", refuse("path", "%s: %v", name, store.Cause(err))
	}
	shown, place := filepath.ToSlash(name), path.Join(store.RawDir, filepath.Base(top))
	if relative, _ := filepath.Rel(w.Root(), top); relative == "." {
		return w.readSpecimens(ctx, e, filepath.Join(top, store.RawDir))
	} else if filepath.IsLocal(relative) {
		shown = filepath.ToSlash(relative)
		if within, found := cutFolder(shown, store.RawDir, w.catalog.Layout.Pages); found {
			place = path.Join(store.RawDir, within)
		}
	}
	if specimens, err = e.ReadSpecimens(ctx, top, place); err == nil && len(specimens) == 0 {
		err = refuse("path", "%s holds no document that can be ingested", name)
	}
	return specimens, shown, err
}

// cutFolder returns a path without the first of the folders that it is in.
func cutFolder(name string, folders ...string) (within string, found bool) {
	for _, folder := range folders {
		if within, found = strings.CutPrefix(name+"/", folder+"/"); found || folder == "." {
			return within, true
		}
	}
	return "", false
}

// typeNames returns the team's own types, as okfwiki.yaml has them now.
func (w *Wiki) typeNames() []string {
	settings, err := readConfig(w.Root(), w.options)
	if err != nil {
		return nil
	}
	types := settings.Types
	for _, plugin := range settings.Plugins {
		if slices.Contains(plugin.BuiltIn.Shared, "types") && plugin.Options.Has("types") {
			types = plugin.Options.Get("types")
		}
	}
	names := types.Strings()
	for _, field := range types.Fields {
		names = append(names, field.Key)
	}
	return names
}
