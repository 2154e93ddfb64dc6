package config

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// WikiDir is where a wiki root has its nodes.
const WikiDir = "wiki"

// A Layout says where a root has its nodes.
type Layout struct {
	// Pages is their folder: "wiki", "." or what okfwiki.yaml names.
	Pages string
	// Plain is true for a folder that was not made for okfwiki, and whose owner
	// has not said where ingested pages should go.
	Plain bool
}

// Locate returns the layout of the root at dir, given the configured `pages`.
func Locate(dir, pages string) Layout {
	if pages != "" {
		return Layout{Pages: pages}
	}
	root := os.DirFS(dir)
	if _, err := fs.Lstat(root, WikiDir+"/log.md"); err != nil && hasOwnMarkdown(root) {
		return Layout{Pages: ".", Plain: true}
	}
	return Layout{Pages: WikiDir}
}

func hasOwnMarkdown(root fs.FS) (found bool) {
	ours := []string{WikiDir, store.RawDir, store.WidgetsDir, store.DataDir}
	_ = fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, _ error) error {
		switch {
		case name == ".":
		case entry.IsDir() && (entry.Name()[0] == '.' || entry.Name() == packagesDir || slices.Contains(ours, name)):
			return fs.SkipDir
		case entry.IsDir() && IsLibraryFolder(name), !entry.IsDir() && entry.Name()[0] != '.' && okf.IsMarkdown(name) && !isAboutTheProject(name):
			found = true
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// IsLibraryFolder reports whether a name is that of a knowledge library's top folder.
func IsLibraryFolder(name string) bool {
	return slices.Contains([]string{
		"01-fleeting-notes", "02-literature-notes", "03-permanent-notes", "04-guidance", "05-projects", "06-tracking", "07-archive", "08-publications",
	}, name)
}

// packagesDir holds other people's READMEs by the thousand in a docs site.
const packagesDir = "node_modules"

func isAboutTheProject(name string) bool {
	return slices.Contains([]string{
		"readme", "design", "changelog", "license", "licence", "notice", "contributing",
		"code_of_conduct", "security", "agents", "claude", "gemini",
	}, strings.ToLower(okf.Stem(name)))
}

// Log returns the path of the log.
func (l Layout) Log() string { return path.Join(l.Pages, "log.md") }

// Within returns a path relative to the nodes' folder.
func (l Layout) Within(name string) string {
	if l.Pages == "." {
		return name
	}
	return strings.TrimPrefix(name, l.Pages+"/")
}

// ID returns a node's `id`, or else its path without the extension.
func (l Layout) ID(name string, frontmatter okf.Fields) string {
	return cmp.Or(strings.TrimSpace(frontmatter.Text(okf.KeyID)), okf.Stem(l.Within(name)))
}

// MayHoldNodes reports whether a folder is, or is below, the nodes' folder.
func (l Layout) MayHoldNodes(dir string) bool {
	if l.Pages != "." {
		return dir == l.Pages || strings.HasPrefix(dir, l.Pages+"/")
	}
	top, _, _ := strings.Cut(dir, "/")
	return top != store.RawDir && !strings.Contains("/"+dir+"/", "/"+packagesDir+"/")
}

// IsNode reports whether a file with this path would be a node.
func (l Layout) IsNode(name string) bool {
	if l.Plain && strings.EqualFold(name, WikiDir+"/log.md") {
		return false // that file would turn the folder into a wiki root, and hide its pages
	}
	within := l.Within(name)
	return okf.IsMarkdown(name) && l.MayHoldNodes(path.Dir(name)) &&
		name[0] != '.' && !strings.Contains(name, "/.") &&
		!strings.EqualFold(within, "index.md") && !strings.EqualFold(within, "log.md")
}
