package wiki

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/config"
	"github.com/okfwiki/okfwiki/server/internal/design"
	"github.com/okfwiki/okfwiki/server/internal/git"
	"github.com/okfwiki/okfwiki/server/internal/ingest"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// unsaved returns the changes to the wiki's own content or, if any are named, to
// those files and folders. A source that may hold a secret must be named itself.
func (w *Wiki) unsaved(ctx context.Context, repo *git.Repo, named []string) (changes []git.Change, heldBack []string, err error) {
	all, err := repo.Changes(ctx)
	if err != nil {
		return nil, nil, err
	}
	withheld, err := ingest.ReadWithheld(w.store)
	if err != nil {
		return nil, nil, err
	}
	isUnvetted, isNamed, isLibrary := w.unvettedSources(), map[string]bool{}, w.IsLibrary()
	for _, name := range named {
		isNamed[name] = true
	}
	for _, change := range all {
		isWanted := named == nil && w.isContent(change.Path, isLibrary) || change.Path == store.WithheldFile
		for name := change.Path; name != "." && !isWanted; name = path.Dir(name) {
			isWanted = isNamed[name] && (store.CheckPath(change.Path) == nil || change.Path == store.IgnoreFile)
		}
		switch {
		case !isWanted:
		case change.Status != "deleted" && !isNamed[change.Path] && (withheld.Has(change.Path) || isUnvetted(change.Path)):
			heldBack = append(heldBack, change.Path)
		default:
			changes = append(changes, change)
			delete(isNamed, change.Path)
		}
	}
	// Git does not list a withheld original, since it ignores it.
	for _, name := range named {
		if _, err := w.store.Stat(name); err == nil && isNamed[name] && withheld.Has(name) {
			changes = append(changes, git.Change{Status: "added", Path: name})
		}
	}
	return changes, heldBack, nil
}

// unvettedSources returns a test for the sources that a team's own stage, which may
// redact, has yet to see as they are now.
func (w *Wiki) unvettedSources() func(name string) bool {
	settings, plugins, err := w.roster()
	if err == nil && len(plugins.Problems)+len(plugins.Dropped) == 0 && !plugins.HasCustomStage() {
		return func(string) bool { return false }
	}
	w.catalog.Refresh()
	in := w.idleIngester()
	in.Encoding = settings.Encoding
	isIngested := in.Ingested()
	return func(name string) bool {
		return strings.HasPrefix(name, store.RawDir+"/") && store.CheckPath(name) == nil && okf.ImageType(name) == "" && !isIngested(name)
	}
}

// isContent tells the wiki's own files from whatever else shares its folder.
func (w *Wiki) isContent(name string, isLibrary bool) bool {
	layout := w.catalog.Layout
	top, _, _ := strings.Cut(name, "/")
	switch {
	case slices.Contains([]string{store.IgnoreFile, store.ConfigFile, store.ClassifierFile, design.File}, name):
		return true
	case store.CheckPath(name) != nil || ingest.IsLitter(path.Base(name)):
		return false
	case top == store.RawDir, isLibrary && config.IsLibraryFolder(top):
		return true
	case top == store.WidgetsDir && path.Ext(name) == ".html":
		return true
	case top == store.DataDir && slices.Contains([]string{".csv", ".tsv", ".xlsx", ".db", ".sqlite", ".sqlite3", ".yaml"}, strings.ToLower(path.Ext(name))):
		return true
	}
	return layout.MayHoldNodes(path.Dir(name)) && (layout.Pages != "." || okf.IsMarkdown(name) || okf.ImageType(name) != "")
}

// checkNamed returns the paths of a save, cleaned.
func (w *Wiki) checkNamed(paths []string) (named []string, err error) {
	_, plugins, _ := w.roster()
	for _, given := range paths {
		name := path.Clean(strings.ReplaceAll(given, `\`, "/"))
		if err := store.CheckPath(name); err != nil {
			return nil, refuse("paths", "%.300q cannot be saved by name: %v; leave out paths to save all that list_pending_changes shows", given, err)
		} else if plugins.Owns(w.Root(), name) {
			return nil, refuse("paths", "%.300q belongs to a plugin, which only the user can commit", given)
		}
		named = append(named, name)
	}
	return named, nil
}

// describeChanges is the message of a commit that was given none.
func (w *Wiki) describeChanges(changes []git.Change) string {
	const shown = 3
	var names []string
	for _, change := range changes {
		if w.catalog.Layout.IsNode(change.Path) {
			names = append(names, okf.Stem(w.catalog.Layout.Within(change.Path)))
		}
	}
	switch {
	case len(names) == 0:
		return "Update " + changes[0].Path
	case len(names) > shown:
		return fmt.Sprintf("Update %s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return "Update " + strings.Join(names, ", ")
}
