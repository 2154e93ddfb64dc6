package main

import (
	"context"
	"fmt"
	"os"

	"github.com/okfwiki/okfwiki/server/wiki"
)

func (a *app) keepIngesting(ctx context.Context, w *wiki.Wiki, request wiki.IngestRequest) error {
	if err := w.CanIngest(ctx); err != nil {
		return err
	}
	bar := new(progressBar)
	request.Progress = bar.show
	fmt.Fprintln(os.Stderr, "Watching for changes. Press Ctrl-C to stop.")
	return watchSources(ctx, w, request, func(news summary) {
		bar.clear()
		_ = a.print(news) // with stdout gone there is still work to do
	}, printError)
}

// watchSources ingests until ctx ends, and tells only of runs that bring news.
func watchSources(ctx context.Context, w *wiki.Wiki, request wiki.IngestRequest, tell func(summary), warn func(error)) error {
	told := "nothing yet"
	return w.Watch(ctx, request, func(report *wiki.Report, err error) {
		problems := fmt.Sprint(err)
		if err == nil {
			problems = summary{Report: report}.problems()
		}
		switch isNews := problems != told; {
		case err != nil && isNews:
			warn(err)
		case err == nil && (isNews || report.Wrote()):
			tell(summary{Report: report})
		}
		told = problems
	})
}
