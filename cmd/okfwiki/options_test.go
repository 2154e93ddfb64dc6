package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/okfwiki/okfwiki/pipeline/options"
)

var update = flag.Bool("update", false, "rewrite "+optionsPage)

const (
	optionsPage = "../../docs/options.md"
	regenerate  = "go test ./cmd/okfwiki -run TestOptionsPage -update"
	optionsHead = "# Options of the built-in plugins\n\n" +
		"These go under an entry's `options:` in `okfwiki.yaml`, and `okfwiki check` reports a wrong one by line. In a nested option's name,\n" +
		"`<name>` stands for a key of your choice and `[]` for each entry of a list. What is nested in an option that plugins share is listed once.\n\n" +
		"This page is made from the plugins' own schemas by `" + regenerate + "`.\n"
)

func TestOptionsPage(t *testing.T) {
	var page strings.Builder
	page.WriteString(optionsHead)
	listed := map[string]bool{}
	for _, b := range builtIns() {
		schema, err := b.plugin.OptionsSchema()
		if err != nil {
			t.Fatalf("%s: %v", b.Name, err)
		}
		// A broken schema would pass for one without options.
		if faults := options.Check([]byte(schema), nil); len(faults) > 0 {
			t.Fatalf("%s: %v", b.Name, faults)
		}
		fmt.Fprintf(&page, "\n## %s\n\n", b.Name)
		for row := range strings.Lines(cmp.Or(options.Reference([]byte(schema)), "No options.\n")) {
			if !listed[row] {
				page.WriteString(row)
			}
			listed[row] = slices.ContainsFunc(b.Shared, func(key string) bool { return strings.HasPrefix(row, "| `"+key+".") })
		}
	}
	if *update {
		if err := os.WriteFile(optionsPage, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	written, err := os.ReadFile(optionsPage)
	if err != nil {
		t.Fatal(err)
	}
	if diff := udiff.Unified(optionsPage, "the schemas", string(written), page.String()); diff != "" {
		t.Errorf("the page is out of date; run %s\n%s", regenerate, diff)
	}
}
