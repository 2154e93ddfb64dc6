package ingest

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/merge"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// The lines of raw/.gitignore between these two are okfwiki's.
const (
	withheldBegin = "# okfwiki: originals that a stage redacted or rejected\n"
	withheldEnd   = "# okfwiki: end\n"
)

// Withheld lists the files in raw/ that a stage redacted or rejected. It is a part
// of raw/.gitignore, so that git leaves them out whoever runs it, and a clone
// knows that they are absent on purpose.
type Withheld struct {
	revision      string
	before, after string
	patterns      map[string]bool
	folded        map[string]bool // for systems on which letter case does not tell files apart
}

// ReadWithheld returns an empty list if there is no file.
func ReadWithheld(files *store.Store) (*Withheld, error) {
	w := &Withheld{patterns: map[string]bool{}, folded: map[string]bool{}}
	text, _, err := files.Read(store.WithheldFile)
	if store.IsMissing(err) {
		return w, nil
	} else if err != nil {
		return nil, catalog.Explain(store.WithheldFile, err)
	}
	var ours string
	w.revision = okf.HashText(text)
	w.before, ours, _ = strings.Cut(okf.Normalize(text), withheldBegin)
	ours, w.after, _ = strings.Cut(ours, withheldEnd)
	for line := range strings.Lines(ours) {
		if line = strings.TrimSpace(line); line != "" {
			w.patterns[line], w.folded[okf.Fold(line)] = true, true
		}
	}
	return w, nil
}

// Has reports whether a file, or the archive that a source is part of, is withheld.
func (w *Withheld) Has(source string) bool {
	for name := range upwards(source) {
		if len(w.folded) > 0 && w.folded[okf.Fold(patternFor(name))] {
			return true
		}
	}
	return false
}

// verdicts says of some files whether they must be withheld.
type verdicts map[string]bool

func (j *job) isWithheld() bool {
	return slices.ContainsFunc(j.Diagnostics, func(d okf.Diagnostic) bool { return d.Code == pipeline.CodeRedacted || d.Code == pipeline.CodeRejected })
}

// verdictsOn releases a file only if the stages have passed all of it.
func verdictsOn(jobs []*job) verdicts {
	found := verdicts{}
	for _, j := range jobs {
		found[j.file.path] = found[j.file.path] || j.isWithheld()
	}
	for _, j := range jobs {
		if (j.Status == Failed || j.file.unvetted) && !found[j.file.path] {
			delete(found, j.file.path)
		}
	}
	return found
}

// with returns the write, if one is needed, that brings the list up to date.
func (w *Withheld) with(found verdicts) *store.Change {
	changed := false
	for name, withheld := range found {
		if !withheld && len(w.patterns) == 0 {
			continue
		}
		if pattern := patternFor(name); w.patterns[pattern] != withheld {
			changed = true
			if withheld {
				w.patterns[pattern] = true
			} else {
				delete(w.patterns, pattern)
			}
		}
	}
	if !changed {
		return nil
	}
	text := w.before
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	if len(w.patterns) > 0 {
		text += withheldBegin + strings.Join(slices.Sorted(maps.Keys(w.patterns)), "\n") + "\n" + withheldEnd
	}
	text += w.after
	return &store.Change{Files: []store.File{{Path: store.WithheldFile, Replaces: w.revision, Text: text, Remove: text == ""}}}
}

// WithholdSourceOf lists the source of a node, given as text, if it was withheld
// when that was written.
func (in *Ingester) WithholdSourceOf(ctx context.Context, node string) error {
	frontmatter := okf.Parse(node).Frontmatter
	if sources := catalog.SourcesOf(frontmatter); len(sources) > 0 && IsOfWithheld(frontmatter) {
		return in.withhold(ctx, verdicts{sources[0]: true})
	}
	return nil
}

func (in *Ingester) withhold(ctx context.Context, found verdicts) error {
	for {
		list, err := ReadWithheld(in.Store)
		if err != nil {
			return err
		}
		change := list.with(found)
		if change == nil {
			return nil
		}
		if err := in.Catalog.Commit(ctx, change); err != nil || !errors.Is(change.Err, store.ErrStale) {
			return errors.Join(err, change.Err)
		}
	}
}

// maskedHash starts what a withheld source's node has in place of its hash, from
// which a short secret could be found by trying. Only the cache has the true one.
const maskedHash = "withheld-"

func isMasked(hash string) bool { return strings.HasPrefix(hash, maskedHash) }

// placeholder is the proposal for the node of a source that is now rejected. The
// node's text goes, since it may be the very thing. Its id and records stay.
func (j *job) placeholder(reason string) pipeline.Proposal {
	title := okf.Stem(path.Base(markdownName(j.Source)))
	return pipeline.Proposal{
		Frontmatter: okf.Fields{{Key: okf.KeyTitle, Value: okf.Text(title)}},
		Body:        "This page is withheld, because a stage rejected its source:\n\n    " + reason + "\n",
	}
}

// IsOfWithheld reports whether a node's frontmatter is from a withheld source.
func IsOfWithheld(frontmatter okf.Fields) bool { return isMasked(merge.BaselineOf(frontmatter).Source) }

// Ingested returns a test for the files in raw/ that have been through the stages as
// they are now.
func (in *Ingester) Ingested() func(name string) bool {
	known := sync.OnceValue(in.Cache.Sources)
	return func(name string) bool {
		bytes, _, err := in.Store.Read(name)
		hash := hashFile(name, bytes, in.Encoding)
		if entry := in.Catalog.BoundTo(name); err != nil || hash == "" || entry != nil {
			return err == nil && hash != "" && entry.SourceHash == hash
		}
		parts := partsIn(known()[name])
		return parts != nil && known()[name].Hash == hash && !slices.ContainsFunc(parts, func(part Document) bool {
			return part.Status == "" && in.Catalog.BoundTo(part.Source) == nil // it failed
		})
	}
}
