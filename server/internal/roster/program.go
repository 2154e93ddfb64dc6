package roster

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/config"
	"github.com/okfwiki/okfwiki/server/internal/store"
	"github.com/okfwiki/okfwiki/server/internal/trust"
)

// A program is an entry's command and paths, as they are on this machine.
//
// It starts in its own folder, which trust covers, and never in the root as such:
// interpreters load code from where they start. So the words of its command that
// name paths are made absolute.
type program struct {
	command []string
	dir     string
	write   []string
	digests map[string]string
}

func (r *Resolver) findProgram(plugin config.Plugin) (p program, err error) {
	p = program{command: slices.Clone(plugin.Command), digests: map[string]string{}}
	for _, name := range plugin.Write {
		target, err := filepath.EvalSymlinks(r.absolute(name))
		if err != nil {
			return p, fmt.Errorf("%s, under `write`: %w", name, store.Cause(err))
		}
		p.write = append(p.write, target)
	}
	// Backwards, so that the first argument's folder is the last word on dir.
	for i, word := range slices.Backward(p.command) {
		path := r.namedPath(word)
		if i == 0 {
			if path, err = r.executable(word); err != nil {
				return p, err
			}
		}
		if path == "" {
			continue
		}
		p.command[i] = path
		folder, err := r.digest(&p, path)
		if err != nil {
			return p, err
		}
		if folder != "" && (i > 0 || p.dir == "") {
			p.dir = folder
		}
	}
	return p, nil
}

func (r *Resolver) absolute(name string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(name, "~/") {
		return filepath.Join(home, name[2:])
	} else if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(r.Store.Dir(), name)
}

func (r *Resolver) executable(word string) (string, error) {
	name, remedy := word, "install it, or for a file in the wiki write ./"+word
	if strings.ContainsAny(word, `/\`) {
		name, remedy = r.absolute(word), "build it, or correct the path, which starts from the wiki's root"
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("there is no program %s that can be run; %s", word, remedy)
	}
	return path, nil
}

// namedPath returns the path that an argument names, or "". A bare word that a
// folder happens to share, such as "data", is left a word.
func (r *Resolver) namedPath(word string) string {
	path := r.absolute(word)
	if info, err := os.Stat(path); err != nil || word == "" || info.IsDir() && word != "." && !strings.ContainsAny(word, `/\`) {
		return ""
	}
	return path
}

// digest adds a named file to the program's digests, and the folder that holds it
// if that is in the root. It returns that folder.
func (r *Resolver) digest(p *program, path string) (folder string, err error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	info, err := os.Stat(target)
	// What it writes outside the root changes by its own hand, and by no pull.
	isOutput := slices.ContainsFunc(p.write, func(dir string) bool { return trust.Within(dir, target) && !trust.Within(r.Store.Dir(), target) })
	if err != nil || isOutput && path != p.command[0] {
		return "", err
	}
	folders := []string{target}
	if !info.IsDir() {
		if p.digests[target], err = r.digester.File(target); err != nil {
			return "", err
		}
		// A program may look beside itself, or beside the link to it.
		beside, _ := filepath.EvalSymlinks(filepath.Dir(path))
		folders = []string{environmentOf(beside), filepath.Dir(target)}
	}
	for _, dir := range folders {
		if !trust.Within(r.Store.Dir(), dir) {
			continue
		}
		if folder = dir; p.digests[dir] == "" {
			if p.digests[dir], err = r.digester.Folder(r.Store.Dir(), dir, r.isNotCode(dir, p.write)); err != nil {
				return "", err
			}
		}
	}
	return folder, nil
}

// environmentOf widens the bin folder of a Python virtual environment to the
// whole, which holds the packages that its interpreter loads.
func environmentOf(dir string) string {
	if _, err := os.Stat(filepath.Join(dir, "..", "pyvenv.cfg")); err == nil {
		return filepath.Dir(dir)
	}
	return dir
}

// isNotCode excludes from a folder what changes in daily use: the plugin's own
// output, litter and, for a plugin at the top of the root, the wiki's content. That
// is told by its extension too, since a pull could put a module in any folder.
func (r *Resolver) isNotCode(dir string, write []string) func(path string) bool {
	own := []string{store.StateDir, store.ConfigFile, store.ClassifierFile, ".obsidian"}
	content := []string{r.Layout.Pages, store.RawDir, store.WidgetsDir, store.DataDir}
	return func(path string) bool {
		name := filepath.Base(path)
		if slices.Contains(write, path) || name == ".git" || name == ".DS_Store" || name == "Thumbs.db" {
			return true
		} else if dir != r.Store.Dir() {
			return false
		}
		isContent := slices.ContainsFunc(content, func(folder string) bool { return trust.Within(filepath.Join(dir, folder), path) })
		relative, _ := filepath.Rel(dir, path)
		if slices.Contains(own, relative) {
			return true
		} else if !isDocument(name) || !isContent && (relative != name || !okf.IsMarkdown(name)) {
			return false
		}
		info, err := os.Stat(path)
		return err != nil || !info.IsDir()
	}
}

// isDocument is also true of the ignore lists and of a write that is under way.
func isDocument(name string) bool {
	return okf.IsMarkdown(name) || okf.ImageType(name) != "" || strings.HasPrefix(name, ".okf") || name == ".gitignore" || slices.Contains([]string{
		".html", ".htm", ".txt", ".csv", ".tsv", ".pdf", ".docx", ".pptx", ".xlsx", ".zip", ".db", ".sqlite",
	}, strings.ToLower(filepath.Ext(name)))
}
