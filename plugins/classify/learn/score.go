package learn

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
)

// An Outcome is a classifier's answer for a document that people gave types.
type Outcome struct {
	Given      []string // not empty
	Guessed    string
	Confidence float64
}

// IsRight reports whether the guess is one of the given types.
func (o Outcome) IsRight() bool {
	return slices.ContainsFunc(o.Given, func(name string) bool { return keyOf(name) == keyOf(o.Guessed) })
}

// A Score says how well a classifier did.
type Score struct {
	Examples int     `json:"examples"`
	Right    int     `json:"right"`
	Accuracy float64 `json:"accuracy"`
	// Confusion counts documents by their given type, and then by the guessed one.
	Confusion   map[string]map[string]int `json:"confusion"`
	Calibration []Band                    `json:"calibration"`
}

// A Band counts the guesses from one confidence up to that of the band before.
type Band struct {
	From      float64 `json:"from"`
	Documents int     `json:"documents"`
	Right     int     `json:"right"`
}

// ScoreOf scores one or more outcomes.
func ScoreOf(outcomes []Outcome) Score {
	s := Score{Examples: len(outcomes), Confusion: map[string]map[string]int{}, Calibration: []Band{{From: 0.9}, {From: Doubt}, {From: 0}}}
	spellings := map[string]string{}
	spelled := func(name string) string {
		key := keyOf(name)
		spellings[key] = cmp.Or(spellings[key], name, "(none)")
		return spellings[key]
	}
	for _, o := range outcomes {
		given, guessed := spelled(o.Given[0]), spelled(o.Guessed)
		band := &s.Calibration[slices.IndexFunc(s.Calibration, func(b Band) bool { return o.Confidence >= b.From })]
		if band.Documents++; o.IsRight() {
			given = guessed
			band.Right++
			s.Right++
		}
		if s.Confusion[given] == nil {
			s.Confusion[given] = map[string]int{}
		}
		s.Confusion[given][guessed]++
	}
	s.Accuracy = float64(s.Right) / float64(s.Examples)
	return s
}

// Text returns the accuracy, the confusion table and the calibration.
func (s Score) Text() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Accuracy: %s\n\nConfusion, with given types down and guessed ones across:\n", share(s.Right, s.Examples))
	names := s.names()
	for i := range names {
		fmt.Fprintf(table, "\t%d", i+1)
	}
	for i, given := range names {
		fmt.Fprintf(table, "\n%2d %s", i+1, given)
		for _, guessed := range names {
			fmt.Fprintf(table, "\t%d", s.Confusion[given][guessed])
		}
	}
	fmt.Fprint(table, "\n\nConfidence\tRight\n")
	upper := 1.0
	for _, band := range s.Calibration {
		fmt.Fprintf(table, "%.2f to %.2f\t%s\n", band.From, upper, share(band.Right, band.Documents))
		upper = band.From - 0.01
	}
	_ = table.Flush() // a Builder takes every write
	return text.String()
}

// names returns every type that was given or guessed.
func (s Score) names() []string {
	names := slices.Collect(maps.Keys(s.Confusion))
	for _, row := range s.Confusion {
		names = slices.AppendSeq(names, maps.Keys(row))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func share(part, whole int) string {
	if whole == 0 {
		return "no documents"
	}
	return fmt.Sprintf("%.1f%% (%d of %d)", 100*float64(part)/float64(whole), part, whole)
}
