package main

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"github.com/okfwiki/okfwiki/server/wiki"
)

// options returns what every command opens the wiki with.
func (a *app) options() (wiki.Options, error) {
	executable, err := os.Executable()
	if err != nil {
		return wiki.Options{}, err
	}
	options := wiki.Options{
		Root:     cmp.Or(a.root, os.Getenv("WIKI_ROOT"), os.Getenv("KNOWLEDGE_LIBRARY_ROOT")),
		BuiltIns: builtInEntries(executable),
		Trust:    a.trust,
		Attach:   a.attach,
	}
	if options.Root == "" {
		options.Root, err = currentFolder()
	}
	return options, err
}

// currentFolder refuses the two places where chat apps start their servers. To
// serve either would hand an assistant every markdown file of the user's.
func currentFolder() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	home, _ := os.UserHomeDir()
	here, _ := os.Stat(dir)
	for _, forbidden := range []string{home, filepath.VolumeName(dir) + string(filepath.Separator)} {
		if info, err := os.Stat(forbidden); err == nil && os.SameFile(here, info) {
			return "", usageError{errors.New("the current folder is " + dir + ", which is not taken for a wiki; name one with --root or WIKI_ROOT")}
		}
	}
	return dir, nil
}

// withWiki opens the wiki for the length of one command.
func (a *app) withWiki(adjust func(*wiki.Options), use func(*wiki.Wiki) error) error {
	options, err := a.options()
	if err != nil {
		return err
	}
	if adjust != nil {
		adjust(&options)
	}
	w, err := wiki.Open(options)
	if err != nil {
		return err
	}
	defer w.Close()
	return use(w)
}
