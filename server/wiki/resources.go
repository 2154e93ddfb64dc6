package wiki

import (
	"context"
	"fmt"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// List returns a page of nodes, and the cursor of the next.
func (w *Wiki) List(_ context.Context, cursor string) (nodes []Ref, next string, err error) {
	const perPage = 500
	w.catalog.Refresh()
	p, err := newPager(cursor)
	if err != nil {
		return nil, "", err
	}
	return refsTo(pageByCount(p, w.catalog.All(), perPage)), p.cursor(), nil
}

// Markdown returns a node's file, or as much of it as a model can take.
func (w *Wiki) Markdown(_ context.Context, id string) (string, error) {
	const maxBytes = 100_000
	w.catalog.Refresh()
	_, node, err := w.load("id", id)
	if err != nil {
		return "", err
	}
	text := okf.Truncate(node.Text(), maxBytes)
	if left := len(node.Text()) - len(text); left > 0 {
		text += fmt.Sprintf("\n\n[%d more bytes are left out. read_node gives the rest, by section or in pages.]\n", left)
	}
	return text, nil
}
