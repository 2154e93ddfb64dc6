package roster

import (
	"path"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/charset"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/config"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// options returns an entry's own options, with the top-level keys and the files
// that it is to be given. A plugin reads no file of the wiki itself.
func (r *Resolver) options(c config.Config, plugin config.Plugin) (okf.Fields, error) {
	options := plugin.Options
	shared := okf.Fields{{Key: "types", Value: c.Types}, {Key: "encoding", Value: okf.Text(c.Encoding.Name)}}
	for _, key := range plugin.BuiltIn.Shared {
		if shared.Has(key) && !options.Has(key) {
			options = options.With(key, shared.Get(key))
		}
	}
	for _, file := range filesOf(plugin) {
		text, _, err := r.Store.Read(path.Clean(file.Value.Text))
		if store.IsMissing(err) && !plugin.Files.Has(file.Key) {
			continue
		} else if err != nil {
			return nil, err
		}
		if text, err = (charset.Encoding{}).Decode(text); err != nil {
			return nil, &store.FileError{Path: file.Value.Text, Err: err}
		}
		options = options.With(file.Key, okf.Text(text))
	}
	return options, nil
}

// filesOf returns the entry's files, and the default ones that it does not replace.
func filesOf(plugin config.Plugin) okf.Fields {
	files := plugin.Files
	for _, file := range plugin.BuiltIn.Files {
		if !files.Has(file.Key) && !plugin.Options.Has(file.Key) {
			files = files.With(file.Key, file.Value)
		}
	}
	return files
}

// locator finds where a plugin, or one of its options, is written.
func locator(c config.Config, plugin config.Plugin) func(option ...any) (string, int) {
	return func(option ...any) (string, int) {
		if len(option) == 0 {
			return store.ConfigFile, c.Line(plugin.Steps...)
		}
		switch key, _ := option[0].(string); {
		case filesOf(plugin).Has(key):
			return filesOf(plugin).Text(key), 0
		case slices.Contains(plugin.BuiltIn.Shared, key) && !plugin.Options.Has(key):
			return store.ConfigFile, c.Line(option...)
		}
		return store.ConfigFile, c.Line(slices.Concat(plugin.Steps, []any{"options"}, option)...)
	}
}
