package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/okfwiki/okfwiki/server/wiki"
)

func (a *app) ingestCommand() *cobra.Command {
	var request wiki.IngestRequest
	var overwrite, keep, watch bool
	var encoding string
	var queue queueFlags
	command := &cobra.Command{
		Use:   "ingest [PATH...]",
		Short: "Turn the files in raw/ into nodes",
		Long: `Runs each new or changed source through the pipeline and writes its node.
Findings, rules, relations and hand edits are kept. A path outside raw/ is first
copied there.

A node whose text was edited by hand, and whose source has changed too, is a
conflict: the difference is shown, and nothing is written until you choose.`,
		Example: `  okfwiki ingest
  okfwiki ingest ~/Documents/runbooks
  okfwiki ingest --dry-run raw/ops
  okfwiki ingest --overwrite "raw/ops/On Call.md"
  okfwiki ingest --queue nats://queue.example:4222`,
		RunE: func(command *cobra.Command, paths []string) error {
			request.Paths = paths
			if overwrite {
				request.OnConflict = "overwrite"
			} else if keep {
				request.OnConflict = "keep"
			}
			settings, err := queue.settings(command)
			if err != nil {
				return err
			}
			return a.withWiki(func(o *wiki.Options) { o.Encoding, o.Live, o.Queue = encoding, watch, settings }, func(w *wiki.Wiki) error {
				if watch {
					return a.keepIngesting(command.Context(), w, request)
				}
				return a.ingestOnce(command.Context(), w, request)
			})
		},
	}
	flags := command.Flags()
	flags.BoolVar(&request.DryRun, "dry-run", false, "show what would change, as a diff, and write nothing")
	flags.BoolVar(&overwrite, "overwrite", false, "in a conflict, take the source's text")
	flags.BoolVar(&keep, "keep", false, "in a conflict, settle on the node's text")
	flags.BoolVar(&request.Prune, "prune", false, "delete nodes whose source is gone, unless they hold human work")
	flags.BoolVar(&watch, "watch", false, "keep running, and ingest each change")
	flags.StringVar(&encoding, "encoding", "", "the `encoding` of sources with no byte order mark (default utf-8)")
	flags.BoolVar(&request.Explain, "explain", false, "run even unchanged sources, and show what each stage changed and why, and its time")
	a.addJSONFlag(command)
	a.addTrustFlag(command)
	queue.add(command, "have workers run the importers and stages, through the NATS server at this `URL`")
	queue.addTimes(command)
	command.MarkFlagsMutuallyExclusive("overwrite", "keep")
	command.MarkFlagsMutuallyExclusive("queue", "attach")
	return command
}

func (a *app) ingestOnce(ctx context.Context, w *wiki.Wiki, request wiki.IngestRequest) error {
	started, bar := time.Now(), new(progressBar)
	request.Progress = bar.show
	report, err := w.Ingest(ctx, request)
	if bar.clear(); report == nil {
		return err
	}
	if printErr := a.print(summary{report, time.Since(started)}); err == nil {
		err = printErr
	}
	if err == nil && report.NeedsAttention() {
		return errReported
	}
	return err
}
