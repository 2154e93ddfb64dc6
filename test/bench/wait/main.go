// Wait is a stage that waits for each document, as one that asks a remote model does.
package main

import (
	"context"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/stage"
)

type options struct {
	Milliseconds int `json:"milliseconds"`
}

func main() {
	stage.Stage[options]{Name: "wait", Needs: stage.Body, New: func(o options) (stage.Func, error) { return o.process, nil }}.Serve()
}

func (o options) process(context.Context, *stage.Document) (stage.Patch, error) {
	time.Sleep(time.Duration(o.Milliseconds) * time.Millisecond)
	return stage.Patch{}, nil
}
