package main

import (
	"regexp"
	"strings"
)

var (
	titleLine = regexp.MustCompile(`(?m)^(?:title ?[:=]|#) (.+)`)
	// proseLine starts with at least eight plain words.
	proseLine = regexp.MustCompile(`(?m)^\p{Lu}\pL*((?: \pL+){7})`)
)

// title is the page's title, if it has one, without the quotes that would make it a phrase.
func (p page) title() string {
	match := titleLine.FindSubmatch(p.text)
	if match == nil {
		return ""
	}
	return strings.Trim(strings.ReplaceAll(string(match[1]), `"`, ""), "' \r")
}

// question asks about seven words from the middle of the page's prose, if it
// has any. That has a real question's length and common words, which are what
// take time; test/eval judges how good the answers are.
func (p page) question() string {
	matches := proseLine.FindAllSubmatch(p.text, -1)
	if matches == nil {
		return ""
	}
	return "what about" + string(matches[len(matches)/2][1]) + "?"
}

// queries derives up to n different ones from an even sample of the pages.
func (c corpus) queries(n int, derive func(page) string) []string {
	var all []string
	seen := map[string]bool{"": true}
	for _, p := range c {
		if query := derive(p); !seen[query] {
			seen[query] = true
			all = append(all, query)
		}
	}
	sampled := make([]string, min(n, len(all)))
	for i := range sampled {
		sampled[i] = all[i*len(all)/len(sampled)]
	}
	return sampled
}
