package main

import (
	"context"
	"fmt"
	"html"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// recall prints the share of each file's expected words that its node's body has.
// The expected text of DIR/NAME is DIR/expected/NAME.md, or a part of it is in
// NAME.contains.txt there.
func (b bench) recall(ctx context.Context) error {
	files, err := readCorpus(b.corpus, ".docx", ".pptx", ".xlsx", ".html", ".csv", ".pdf")
	if err != nil {
		return err
	}
	w, err := b.newWorkspace(okfwiki, "raw", files)
	if err != nil {
		return err
	}
	_, report, err := w.ingest(ctx)
	if err != nil {
		return err
	}
	fmt.Println("\nFiles whose words differ from those expected:")
	shares, refused := map[string][]float64{}, 0
	for _, document := range report.Documents {
		dir, name := path.Split(strings.TrimPrefix(document.Source, "raw/"))
		expected := filepath.Join(b.corpus, dir, "expected", name)
		whole := textIfAny(expected + ".md")
		wanted := wordsIn(whole + "\n" + textIfAny(expected+".contains.txt"))
		if len(wanted) == 0 {
			continue
		} else if document.Path == "" {
			fmt.Printf("  refused %s\n", dir+name)
			refused++
			continue
		}
		found := wordsIn(okf.Parse(textIfAny(filepath.Join(w.root, document.Path))).Body)
		missing := without(wanted, found)
		share := 1 - float64(len(missing))/float64(len(wanted))
		shares[path.Ext(name)] = append(shares[path.Ext(name)], share)
		if share < 1 {
			fmt.Printf("  %6.1f%% %s lacks: %.200s\n", 100*share, dir+name, strings.Join(missing, " "))
		}
		if added := without(found, wanted); whole != "" && len(added) > 0 {
			fmt.Printf("          %s adds: %.200s\n", dir+name, strings.Join(added, " "))
		}
	}
	return printRecall(shares, refused)
}

func printRecall(shares map[string][]float64, refused int) error {
	table := newTable()
	row := func(name string, shares []float64) {
		sum := 0.0
		for _, share := range shares {
			sum += share
		}
		fmt.Fprintf(table, "%s\t%d\t%.2f%%\n", name, len(shares), 100*sum/float64(max(len(shares), 1)))
	}
	fmt.Fprintln(table, "\nformat\tfiles\trecall, averaged by file")
	var all []float64
	for _, extension := range slices.Sorted(maps.Keys(shares)) {
		row(extension[1:], shares[extension])
		all = append(all, shares[extension]...)
	}
	row("all that were imported", all)
	row("all, with a refusal as 0%", append(all, make([]float64, refused)...))
	return table.Flush()
}

func textIfAny(file string) string {
	text, _ := os.ReadFile(file)
	return string(text)
}

// wordsIn returns the distinct words of markdown, in lower case. The marks of an
// image have none: our stored file's name, and other converters' HTML comment.
func wordsIn(text string) []string {
	text = regexp.MustCompile(`<!--.*?-->|assets/[0-9a-f]+\.\w+`).ReplaceAllString(text, "")
	words := regexp.MustCompile(`[\pL\pN]+`).FindAllString(strings.ToLower(html.UnescapeString(text)), -1)
	slices.Sort(words)
	return slices.Compact(words)
}

// without returns the words that are not among others, which are sorted.
func without(words, others []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		_, found := slices.BinarySearch(others, word)
		return found
	})
}
