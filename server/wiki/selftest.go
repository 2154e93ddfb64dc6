package wiki

import (
	"context"
	"errors"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// TryPlugins starts and stops each plugin, and returns what would keep an ingest from running.
func (w *Wiki) TryPlugins(ctx context.Context) (err error) {
	for _, problem := range w.checkPlugins(ctx) {
		if problem.Severity == okf.SeverityError {
			err = errors.Join(err, problem)
		}
	}
	return err
}
