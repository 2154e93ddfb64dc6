// Package scaffold writes a new plugin that works as it stands: its logic, a
// test, and a copy of the SDK.
//
// The templates are ordinary programs, so they are built, tested and linted
// with the rest.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

//go:embed templates/go/*/*.go templates/python/*/*.py
var templates embed.FS

// placeholder stands for the plugin's name in the templates.
const placeholder = "PLUGIN_NAME"

// The languages that a plugin can be made in.
const (
	Go     = "go"
	Python = "python"
)

// A Plugin is one to be made.
type Plugin struct {
	// Kind is "stage" or "importer".
	Kind     string
	Language string
	// Dir is an absolute path, whose last element names the plugin.
	Dir string
}

// files maps slash-separated paths to their text.
type files map[string]string

// Name returns the name of the plugin, and of its program.
func (p Plugin) Name() string { return filepath.Base(p.Dir) }

// Validate says what is wrong with the plugin's kind, language or name.
func (p Plugin) Validate() error {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	switch name := p.Name(); {
	case p.Kind != "stage" && p.Kind != "importer":
		return fmt.Errorf("the kind is %q; allowed: stage, importer", p.Kind)
	case p.Language != Go && p.Language != Python:
		return fmt.Errorf("the language is %q; allowed: %s, %s", p.Language, Go, Python)
	case !strings.Contains(letters, name[:1]) || strings.Trim(name, letters+"0123456789-_") != "":
		return fmt.Errorf("the folder's name, %q, names the plugin: start it with a letter, and use only ASCII letters, digits, - and _", name)
	}
	return nil
}

// Write makes the plugin in a new or empty folder. The SDK is read from a file
// system that is laid out as this repository is.
func (p Plugin) Write(sdk fs.FS) error {
	if entries, err := os.ReadDir(p.Dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty, so nothing was written; name a new folder", p.Dir)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	all := files{}
	if err := all.add(templates, path.Join("templates", p.Language, p.Kind), "."); err != nil {
		return err
	}
	for name, text := range all {
		all[name] = strings.ReplaceAll(text, placeholder, p.Name())
	}
	addSDK := all.addGoSDK
	if p.Language == Python {
		addSDK = all.addPythonSDK
	}
	if err := addSDK(sdk, p.Name()); err != nil {
		return err
	}
	return all.write(p.Dir)
}

// add copies a file or a folder, less the SDK's own tests.
func (f files) add(source fs.FS, from, to string) error {
	return fs.WalkDir(source, from, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || to != "." && strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(source, name)
		f[path.Join(to, strings.TrimPrefix(name, from))] = string(text)
		return err
	})
}

func (f files) write(dir string) error {
	for name, text := range f {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}
