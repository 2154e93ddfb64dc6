package roster

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/queue"
	"github.com/okfwiki/okfwiki/server/internal/config"
	"github.com/okfwiki/okfwiki/server/internal/trust"
)

const (
	// A plugin with more files has one digest for all, since a description is sent often.
	maxNamedFiles = 100
	// A larger file is no script, so git has not changed its line ends.
	maxScriptBytes = 1 << 20
)

// Describe says what the configured plugins are, in terms that hold on any machine.
// It needs their files in the root, but no program that is installed elsewhere.
//
// It leaves out what is each machine's own: such programs, the values of variables,
// `write`, `timeout` and `concurrency`.
func (r *Resolver) Describe(c config.Config) (queue.Description, error) {
	d, names := queue.Description{}, map[config.Role][]string{}
	for _, plugin := range c.Plugins {
		names[plugin.Role] = append(names[plugin.Role], plugin.Name)
		if err := r.describePlugin(d, c, plugin); err != nil {
			member := Member{Plugin: plugin}
			member.Spec.Locate = locator(c, plugin)
			return nil, member.unusable(err)
		}
	}
	for _, role := range []config.Role{config.Stage, config.Importer} {
		d["the list of "+string(role)+"s"] = strings.Join(names[role], ", ")
	}
	return d, nil
}

func (r *Resolver) describePlugin(d queue.Description, c config.Config, plugin config.Plugin) error {
	its := fmt.Sprintf("the %s %s's ", plugin.Name, plugin.Role)
	d[its+"command"] = queue.Digest(fmt.Sprintf("%q %q", plugin.BuiltIn.Name, plugin.Command))
	if len(plugin.Env) > 0 {
		d[its+"`env`"] = strings.Join(slices.Sorted(slices.Values(plugin.Env)), ", ")
	}
	options, err := r.options(c, plugin)
	if err != nil {
		return err
	}
	for _, option := range options {
		what := "option " + option.Key
		if file := filesOf(plugin).Text(option.Key); file != "" {
			what = option.Key + " in " + file
		}
		d[its+what] = queue.Digest(string(option.Value.AppendJSON(nil)))
	}
	files, err := r.codeOf(plugin)
	if len(files) > maxNamedFiles {
		d[its+"folder"] = queue.Digest(fmt.Sprint(files))
		return err
	}
	for name, digest := range files {
		d[its+"file "+name] = digest
	}
	return err
}

// codeOf returns, by their paths from the root, the digests of the files there that
// a command names, and of those in their folders. At the top of the root, which
// holds much else, those are only the files of the same kind.
func (r *Resolver) codeOf(plugin config.Plugin) (map[string]string, error) {
	root, digests := r.Store.Dir(), map[string]string{}
	written := make([]string, len(plugin.Write))
	for i, name := range plugin.Write {
		written[i] = r.absolute(name)
	}
	for i, word := range plugin.Command {
		named := r.namedPath(word)
		if named == "" || !trust.Within(root, named) || i == 0 && !strings.ContainsAny(word, `/\`) {
			continue
		}
		dir := named
		if info, err := os.Stat(named); err == nil && !info.IsDir() {
			dir = environmentOf(filepath.Dir(named))
		}
		isNotCode := r.isNotCode(dir, written)
		found, err := r.digestFiles(dir, func(path string) bool {
			isOther := dir == root && path != root && (filepath.Dir(path) != root || filepath.Ext(path) == "" || filepath.Ext(path) != filepath.Ext(named))
			return path != named && isOther || isNotCode(path) || isInstalled(path)
		})
		if err != nil {
			return nil, err
		}
		maps.Copy(digests, found)
	}
	return digests, nil
}

// isInstalled is true of a folder that each machine makes for itself.
func isInstalled(path string) bool {
	_, err := os.Stat(filepath.Join(path, "pyvenv.cfg"))
	return err == nil || slices.Contains([]string{"node_modules", "__pycache__", ".mypy_cache", ".ruff_cache", ".pytest_cache"}, filepath.Base(path))
}

func (r *Resolver) digestFiles(dir string, skip func(path string) bool) (map[string]string, error) {
	digests := map[string]string{}
	// Through DirFS, the folder itself may be a link.
	return digests, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(dir, name)
		switch {
		case err != nil:
			return err
		case entry.IsDir() && skip(path):
			return fs.SkipDir
		case len(digests) > trust.MaxFolderFiles:
			return fmt.Errorf("%s holds over %d files", dir, trust.MaxFolderFiles)
		}
		if info, statErr := os.Stat(path); statErr == nil && info.Mode().IsRegular() && !skip(path) {
			relative, _ := filepath.Rel(r.Store.Dir(), path)
			digests[filepath.ToSlash(relative)], err = r.digestCode(path, info.Size())
		}
		return err
	})
}

func (r *Resolver) digestCode(path string, size int64) (string, error) {
	if size > maxScriptBytes {
		digest, err := r.digester.File(path)
		return queue.Digest(digest), err
	}
	text, err := os.ReadFile(path)
	return queue.Digest(strings.ReplaceAll(string(text), "\r\n", "\n")), err
}
