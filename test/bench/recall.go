package main

import (
	"context"
	"encoding/json"
	"fmt"
	"html"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// recall prints the share of each file's expected words that its node has. The
// expected text of DIR/NAME is DIR/expected/NAME.md, or NAME.contains.txt there.
func (b bench) recall(ctx context.Context) error {
	files, err := readCorpus(b.corpus, ".docx", ".pptx", ".xlsx", ".html", ".csv", ".pdf")
	if err != nil {
		return err
	}
	w, err := b.newWorkspace(okfwiki, files)
	if err != nil {
		return err
	}
	_, stdout, _ := w.time(ctx, "ingest", "--json") // a file that fails has no words
	var report struct {
		Documents []struct{ Source, Path string }
	}
	if err := json.Unmarshal(stdout, &report); err != nil {
		return err
	}
	fmt.Println("\nFiles whose node lacks expected words:")
	var sum, count float64
	for _, document := range report.Documents {
		dir, name := path.Split(strings.TrimPrefix(document.Source, "raw/"))
		expected := filepath.Join(b.corpus, dir, "expected", name)
		wanted, found := wordsIn(expected+".md", expected+".contains.txt"), wordsIn(filepath.Join(w.root, document.Path))
		if len(wanted) == 0 {
			continue
		}
		missing := slices.DeleteFunc(slices.Clone(wanted), func(word string) bool { return slices.Contains(found, word) })
		share := 1 - float64(len(missing))/float64(len(wanted))
		if sum, count = sum+share, count+1; share < 1 {
			fmt.Printf("  %5.1f%% %s: %.200s\n", 100*share, dir+name, strings.Join(missing, " "))
		}
	}
	fmt.Printf("Recall, averaged over %.0f files: %.2f%%\n", count, 100*sum/count)
	return nil
}

// wordsIn returns the distinct words of those files that exist, in lower case. An
// HTML comment, with which other converters mark an image, has none.
func wordsIn(files ...string) (words []string) {
	comment, word := regexp.MustCompile(`<!--.*?-->`), regexp.MustCompile(`[\pL\pN]+`)
	for _, file := range files {
		text, _ := os.ReadFile(file)
		words = append(words, word.FindAllString(strings.ToLower(html.UnescapeString(comment.ReplaceAllString(string(text), ""))), -1)...)
	}
	slices.Sort(words)
	return slices.Compact(words)
}
