// Gate is a stage that lists the titles it is given in seen/titles, and holds a
// document titled "Held" until there is a file seen/open.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/stage"
)

func main() {
	stage.Stage[stage.NoOptions]{Name: "gate", New: func(stage.NoOptions) (stage.Func, error) { return process, nil }}.Serve()
}

func process(ctx context.Context, doc *stage.Document) (patch stage.Patch, _ error) {
	titles, err := os.OpenFile("seen/titles", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return patch, err
	}
	_, err = fmt.Fprintln(titles, doc.Title)
	for doc.Title == "Held" && ctx.Err() == nil && !isOpen() {
		time.Sleep(10 * time.Millisecond)
	}
	if doc.Title == "Emptied" {
		patch.Body = new("")
	}
	return patch, errors.Join(err, titles.Close())
}

func isOpen() bool {
	_, err := os.Stat("seen/open")
	return err == nil
}
