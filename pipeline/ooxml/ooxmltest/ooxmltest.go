// Package ooxmltest builds small Office files for tests.
package ooxmltest

import (
	"archive/zip"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
)

// Parts are the contents of a file's parts, by name.
type Parts map[string]string

// File returns a file of the parts, of which main holds the document.
func File(t testing.TB, main string, parts Parts) string {
	t.Helper()
	all := Parts{"_rels/.rels": Relations("main officeDocument "+main, "core core-properties core.xml")}
	maps.Copy(all, parts)
	var file strings.Builder
	archive := zip.NewWriter(&file)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		header := &zip.FileHeader{Name: name}
		if len(all[name]) > 4096 { // compressing small parts would take most of a fuzzer's time
			header.Method = zip.Deflate
		}
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = io.WriteString(entry, all[name])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

// Relations returns a part of relations, each given as "id kind target".
func Relations(relations ...string) string {
	var part strings.Builder
	for _, relation := range relations {
		words, mode := strings.Fields(relation), "Internal"
		if strings.Contains(words[2], "://") {
			mode = "External"
		}
		fmt.Fprintf(&part, `<Relationship Id="%s" Type="http://example.com/%s" Target="%s" TargetMode="%s"/>`, words[0], words[1], words[2], mode)
	}
	return "<Relationships>" + part.String() + "</Relationships>"
}
