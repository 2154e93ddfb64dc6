package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

type page struct {
	name string // slash-separated
	text []byte
}

type corpus []page

// readCorpus loads the files under dir that have one of the extensions, but for
// dot-files and dot-folders, which no program here reads.
func readCorpus(dir string, extensions ...string) (corpus, error) {
	var pages corpus
	tree := os.DirFS(dir)
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !slices.Contains(extensions, path.Ext(name)) || strings.Contains("/"+name, "/.") {
			return err
		}
		text, err := fs.ReadFile(tree, name)
		pages = append(pages, page{name, text})
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", dir, err)
	}
	if len(pages) == 0 {
		return nil, fmt.Errorf("%s holds no %s files", dir, strings.Join(extensions, " or "))
	}
	return pages, nil
}

// resize returns n pages: whole copies of the corpus, then an even sample of it.
// Every copy after the first lies in a numbered folder, and its pages end in a
// line of their own, since qmd indexes identical texts only once.
func (c corpus) resize(n int) corpus {
	sized := make(corpus, 0, n)
	for round := 1; len(sized) < n; round++ {
		take := min(n-len(sized), len(c))
		for i := range take {
			p := c[i*len(c)/take]
			if round > 1 {
				p = page{fmt.Sprintf("copy-%d/%s", round, p.name), fmt.Appendf(nil, "%s\n\nCopy %d.\n", p.text, round)}
			}
			sized = append(sized, p)
		}
	}
	return sized
}

// grow returns n pages: these, and then pages of another corpus in a folder of their own.
func (c corpus) grow(from corpus, n int) corpus {
	grown := slices.Clone(c)
	for _, p := range from.resize(n - len(c)) {
		grown = append(grown, page{"~more/" + p.name, p.text}) // ingested last, so these pages keep their ids
	}
	return grown
}

func (c corpus) bytes() (total int) {
	for _, p := range c {
		total += len(p.text)
	}
	return total
}

func (c corpus) writeTo(dir string) error {
	for _, p := range c {
		name := filepath.Join(dir, filepath.FromSlash(p.name))
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, p.text, 0o644); err != nil {
			return err
		}
	}
	return nil
}
