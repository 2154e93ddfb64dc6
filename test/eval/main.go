// Eval measures how well search finds pages, through the real binary over MCP.
//
//	go run ./test/eval -corpus . -questions test/eval/demo-questions.tsv
//
// It searches for each page's title, and for each question. A line of the
// questions file has a question and the ids of the pages that answer it, separated
// by tabs. The corpus is only read, and the cache is a temporary one.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/server/wiki"
)

func main() {
	corpus := flag.String("corpus", "", "a wiki root, or any `folder` of markdown")
	questions := flag.String("questions", "", "a `file` of questions")
	binary := flag.String("binary", "", "the okfwiki `program` to measure (default: one built from this checkout)")
	misses := flag.Bool("misses", false, "list each miss")
	flag.Parse()
	if *corpus == "" || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(context.Background(), *binary, *corpus, *questions, *misses); err != nil {
		fmt.Fprintln(os.Stderr, "eval:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, binary, corpus, questionsFile string, listMisses bool) error {
	c, err := connect(ctx, binary, corpus)
	if err != nil {
		return err
	}
	defer c.close()
	pages, err := c.list(ctx)
	if err != nil {
		return err
	}
	trials := titleTrials(pages)
	if questionsFile != "" {
		questions, err := questionTrial(questionsFile, pages)
		if err != nil {
			return err
		}
		trials = append(trials, questions)
	}
	fmt.Printf("%d pages\n", len(pages))
	for _, t := range trials {
		if err := t.run(ctx, c, listMisses); err != nil {
			return err
		}
	}
	return nil
}

// titleTrials keeps apart the pages that share a title, in any letter case. Only
// one of those can be first, so any of them counts.
func titleTrials(pages []wiki.SearchResult) []trial {
	idsByTitle := map[string][]string{}
	for _, page := range pages {
		title := strings.ToLower(page.Title)
		idsByTitle[title] = append(idsByTitle[title], page.ID)
	}
	own := trial{name: "titles of one page, that page first", within: 1}
	shared := trial{name: "titles of several pages, one of them first", within: 1}
	for _, page := range pages {
		if ids := idsByTitle[strings.ToLower(page.Title)]; len(ids) == 1 {
			own.cases = append(own.cases, query{page.Title, ids})
		} else if ids[0] == page.ID {
			shared.cases = append(shared.cases, query{page.Title, ids})
		}
	}
	return []trial{own, shared}
}

func questionTrial(file string, pages []wiki.SearchResult) (trial, error) {
	t := trial{name: "questions, an answer in the top ten", within: 10}
	text, err := os.ReadFile(file)
	problems := []error{err}
	for i, line := range strings.Split(string(text), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		fields := strings.Split(line, "\t")
		if len(fields) < 2 {
			problems = append(problems, fmt.Errorf("%s:%d: put a tab and a page's id after the question", file, i+1))
		}
		for _, id := range fields[1:] {
			if !slices.ContainsFunc(pages, func(page wiki.SearchResult) bool { return page.ID == id }) {
				problems = append(problems, fmt.Errorf("%s:%d: no page has the id %q", file, i+1, id))
			}
		}
		t.cases = append(t.cases, query{fields[0], fields[1:]})
	}
	return t, errors.Join(problems...)
}
