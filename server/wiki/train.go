package wiki

import (
	"context"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/server/internal/ingest"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// Examples are documents to train a classifier on. Each has its `type`, and no outline.
type Examples struct {
	Documents []stage.Document
	// Skipped names each file that is no example, and says why.
	Skipped []string
}

// Examples returns the nodes whose type a person gave or, if from is not empty,
// the documents in that folder's subfolders, whose names are their types.
func (w *Wiki) Examples(ctx context.Context, from string) (examples Examples, err error) {
	var specimens []ingest.Specimen
	if from == "" {
		specimens, err = w.idleIngester().TypedNodes(ctx)
	} else {
		specimens, err = w.filedSpecimens(ctx, from)
	}
	for _, s := range specimens {
		folder, _, isFiled := strings.Cut(s.Name, "/")
		switch doc, err := s.Skim(); {
		case err != nil:
			examples.Skipped = append(examples.Skipped, s.Name+": "+err.Error())
		case from == "":
			examples.Documents = append(examples.Documents, doc)
		case isFiled:
			doc.Frontmatter = doc.Frontmatter.With(okf.KeyType, okf.Text(folder))
			examples.Documents = append(examples.Documents, doc)
		default:
			examples.Skipped = append(examples.Skipped, s.Name+": it is in no subfolder, so it has no type")
		}
	}
	return examples, err
}

func (w *Wiki) filedSpecimens(ctx context.Context, from string) ([]ingest.Specimen, error) {
	e, err := w.engine(ctx)
	if err != nil {
		return nil, err
	}
	defer e.release()
	specimens, _, err := w.readSpecimens(ctx, e, from)
	if err == nil && !slices.ContainsFunc(specimens, func(s ingest.Specimen) bool { return strings.Contains(s.Name, "/") }) {
		return nil, refuse("from", "%s must be a folder with a subfolder of documents for each type", from)
	}
	return specimens, err
}

// SaveClassifier writes the [ClassifierFile], and reports whether it has changed.
func (w *Wiki) SaveClassifier(ctx context.Context, text string) (changed bool, err error) {
	file := store.File{Path: ClassifierFile, Text: text}
	if old, _, err := w.store.Read(file.Path); err == nil && old == text {
		return false, nil
	} else if err == nil {
		file.Replaces = okf.HashText(old)
	}
	change := &store.Change{Files: []store.File{file}}
	if err := w.catalog.Commit(ctx, change); err != nil {
		return false, err
	}
	return true, change.Err
}

func (w *Wiki) isTrained() bool {
	_, err := w.store.Stat(ClassifierFile)
	return err == nil
}
