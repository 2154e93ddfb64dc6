// This is an okfwiki stage. It notes how long each document takes to read.
package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

type options struct {
	WordsPerMinute uint `json:"words_per_minute" jsonschema:"the reading speed, 200 if left out"`
}

var plugin = stage.Stage[options]{
	Name:  "PLUGIN_NAME",
	Needs: stage.Body, // it is sent no other part; add more with |
	New:   func(o options) (stage.Func, error) { return o.process, nil },
}

func (o options) process(_ context.Context, doc *stage.Document) (stage.Patch, error) {
	words := uint(len(strings.Fields(doc.Body)))
	minutes := 1 + words/cmp.Or(o.WordsPerMinute, 200)
	return stage.Patch{
		Set:     okf.Fields{{Key: "reading_minutes", Value: okf.Literal(fmt.Sprint(minutes))}},
		Reasons: []string{fmt.Sprintf("it has %d words", words)},
	}, nil
}

func main() { plugin.Serve() }
