package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/okfwiki/okfwiki/pipeline/queue"
	"github.com/okfwiki/okfwiki/server/wiki"
)

func (a *app) workerCommand() *cobra.Command {
	var flags queueFlags
	var batches int
	var encoding string
	command := &cobra.Command{
		Use:   "worker --queue URL",
		Short: "Run importers and stages for ingests on other machines",
		Long: `Takes batches from each ` + "`okfwiki ingest --queue`" + ` that has the same pipeline, until
it is stopped. It needs no copy of the wiki: only a folder with okfwiki.yaml, the
plugins and classifier.json, if the wiki has those. It runs only the plugins in
that folder, and they need your trust.

A user and password, or a token, go in the URL or in $NATS_USER, $NATS_PASSWORD
and $NATS_TOKEN.`,
		Example: "  okfwiki worker --queue nats://queue.example:4222",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			settings, err := flags.settings(command)
			switch {
			case err != nil:
				return err
			case settings == nil:
				return usageError{errors.New("name the NATS server, as in --queue nats://HOST:4222")}
			case command.Flags().Changed("batches") && (batches < 1 || batches > queue.MaxWidth):
				return usageError{fmt.Errorf("--batches cannot be %d; give a number from 1 to %d", batches, queue.MaxWidth)}
			}
			return a.withWiki(func(o *wiki.Options) { o.Encoding, o.Queue = encoding, settings }, func(w *wiki.Wiki) error {
				return w.Work(command.Context(), batches)
			})
		},
	}
	flags.add(command, "the `URL` of the NATS server")
	command.Flags().IntVar(&batches, "batches", 0, "how many batches to work on at once (default one for each core)")
	command.Flags().StringVar(&encoding, "encoding", "", "the `encoding` that the ingest is given, if any")
	command.Flags().BoolVar(&a.trust, "trust", false, trustUsage)
	return command
}
