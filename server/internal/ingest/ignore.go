package ingest

import (
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"

	"github.com/okfwiki/okfwiki/pipeline/charset"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// An IgnoreList is raw/.okfignore, which has gitignore's syntax.
type IgnoreList struct {
	file    store.File
	matcher *gitignore.Matcher
}

// ReadIgnoreList returns an empty list if there is no file.
func ReadIgnoreList(files *store.Store) (*IgnoreList, error) {
	list := &IgnoreList{store.File{Path: store.IgnoreFile}, gitignore.New("")}
	bytes, _, err := files.Read(store.IgnoreFile)
	if err == nil {
		list.file.Replaces = okf.HashText(bytes)
		list.file.Text, err = charset.Encoding{}.Decode(bytes)
	}
	if err != nil && !store.IsMissing(err) {
		return nil, catalog.Explain(store.IgnoreFile, err)
	}
	list.matcher.AddPatterns([]byte(okf.Normalize(list.file.Text)), "")
	return list, nil
}

func (l *IgnoreList) matches(name string, isDir bool) bool {
	return l.file.Text != "" && l.matcher.MatchPath(strings.TrimPrefix(name, store.RawDir+"/"), isDir)
}

// Excludes reports whether a source is kept out of the wiki.
func (l *IgnoreList) Excludes(source string) bool { return l.matches(source, false) }

func isIgnored(files *store.Store, source string) bool {
	list, err := ReadIgnoreList(files)
	return err == nil && list.matches(source, false)
}

var escapeGlob = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`)

// patternFor returns the line that matches one source and nothing else.
func patternFor(source string) string {
	return escapeGlob.Replace(strings.TrimPrefix(source, store.RawDir))
}

// With returns the write, if one is needed, that excludes the sources.
func (l *IgnoreList) With(sources []string) []store.File {
	text := l.file.Text
	for _, source := range sources {
		if l.matches(source, false) {
			continue
		}
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += "\n"
		}
		text += patternFor(source) + "\n"
	}
	return l.become(text)
}

// Without returns the write, if one is needed, that takes back [IgnoreList.With].
func (l *IgnoreList) Without(sources []string) []store.File {
	var kept strings.Builder
	for line := range strings.Lines(l.file.Text) {
		if !slices.ContainsFunc(sources, func(source string) bool { return strings.TrimRight(line, "\r\n") == patternFor(source) }) {
			kept.WriteString(line)
		}
	}
	return l.become(kept.String())
}

func (l *IgnoreList) become(text string) []store.File {
	if text == l.file.Text {
		return nil
	}
	return []store.File{{Path: l.file.Path, Replaces: l.file.Replaces, Text: text, Remove: text == ""}}
}
