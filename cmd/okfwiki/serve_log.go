package main

import (
	"fmt"
	"log/slog"
	"os"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

func setLogFormat(format string) error {
	switch format {
	case "", "text":
		slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, nil)))
	case "json":
		slog.SetDefault(slog.New(slog.NewJSONHandler(os.Stderr, nil)))
	default:
		return usageError{fmt.Errorf("there is no log format %q; allowed: text, json", format)}
	}
	return nil
}

// say tells of something in words, or as a record where a program reads the log.
func (f serveFlags) say(words, message string, attributes ...any) {
	if f.logFormat == "" {
		fmt.Fprintln(os.Stderr, printable(words))
	} else {
		slog.Info(message, attributes...)
	}
}

func (f serveFlags) warn(message string, cause error) {
	if f.logFormat == "" {
		fmt.Fprintf(os.Stderr, "okfwiki: %s: %s\n", message, printable(cause.Error()))
	} else {
		slog.Warn(message, "cause", cause)
	}
}

// tellOfIngest gives the first sources that failed a record each. In words, the
// summary has them.
func (f serveFlags) tellOfIngest(news summary) {
	const maxRecords = 20
	f.say(news.String(), "ingested", "counts", news.Counts)
	if f.logFormat == "" {
		return
	}
	records := 0
	for _, document := range news.Documents {
		for _, problem := range document.Diagnostics {
			if problem.Severity == okf.SeverityError && records < maxRecords {
				slog.Warn("a source was not ingested", "source", document.Source, "code", problem.Code, "cause", problem.Error())
				records++
			}
		}
	}
}
