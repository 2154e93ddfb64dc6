package wiki

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/config"
	"github.com/okfwiki/okfwiki/server/internal/git"
	"github.com/okfwiki/okfwiki/server/internal/ingest"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// InGit reports whether the root lies in a git work tree that does not ignore it.
func (w *Wiki) InGit() bool {
	_, err := w.repo(context.Background())
	return err == nil
}

func (w *Wiki) repo(ctx context.Context) (*git.Repo, error) {
	const remedy = "the user can run `git init` in its root"
	switch repo := git.Find(w.Root()); {
	case repo == nil:
		return nil, errors.New("the wiki is not in a git work tree; " + remedy)
	case repo.Ignores(ctx, ""):
		return nil, errors.New("the git work tree around the wiki ignores it; " + remedy)
	default:
		return repo, nil
	}
}

// PendingRequest asks what a save would commit.
type PendingRequest struct {
	Cursor string `json:"cursor,omitempty" jsonschema:"The next_cursor of the last result."`
}

// Pending is what a save would commit and push.
type Pending struct {
	Changes []git.Change `json:"changes"`
	Count   int          `json:"pending_count"`
	// HeldBack has the sources that are saved only if they are named.
	HeldBack []string `json:"held_back,omitempty"`
	// Unpushed counts the commits that the next save will push too.
	Unpushed   int    `json:"unpushed_commits"`
	NextCursor string `json:"next_cursor,omitempty"`
}

// PendingChanges lists the wiki's files that differ from the last commit.
func (w *Wiki) PendingChanges(ctx context.Context, request PendingRequest) (*Pending, error) {
	repo, repoErr := w.repo(ctx)
	p, err := newPager(request.Cursor)
	if err = errors.Join(repoErr, err); err != nil {
		return nil, err
	}
	changes, heldBack, err := w.unsaved(ctx, repo, nil)
	if err != nil {
		return nil, err
	}
	pending := &Pending{Count: len(changes), Changes: append([]git.Change{}, pageBySize(p, changes, 16_000)...), HeldBack: pageBySize(p, heldBack, 4000)}
	pending.NextCursor = p.cursor()
	if branch, err := repo.Branch(ctx); err == nil {
		if upstream, _ := repo.Upstream(ctx, branch); upstream != nil {
			pending.Unpushed = repo.Unpushed(ctx, upstream)
		}
	}
	return pending, nil
}

func (p *Pending) String() string {
	var t text
	t.line("Unsaved files: %d. Commits not yet pushed: %d.", p.Count, p.Unpushed)
	bullets(&t, "Changes", p.Changes, func(c git.Change) string { return c.Status + " " + okf.OneLine(c.Path) })
	bullets(&t, "Held back, since a stage withheld them or has yet to see them; saved only if named in paths", p.HeldBack, okf.OneLine)
	if p.NextCursor != "" {
		t.line("\nThere are more: call again with cursor %q.", p.NextCursor)
	}
	return t.String()
}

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
	case slices.Contains([]string{store.IgnoreFile, store.ConfigFile, store.ClassifierFile, "DESIGN.md"}, name):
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
