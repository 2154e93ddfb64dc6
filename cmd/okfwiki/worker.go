package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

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
	command.Flags().BoolVar(&a.trust, "trust", false, "run the commands in okfwiki.yaml this once, without recorded trust")
	return command
}

// queueFlags are those that ingest and worker share.
type queueFlags struct{ queue.Settings }

// A fileFlag names a file, and has a variable as its default.
type fileFlag struct {
	value                 *string
	name, variable, usage string
}

func (q *queueFlags) files() []fileFlag {
	return []fileFlag{
		{&q.Creds, "queue-creds", "NATS_CREDS", "a NATS credentials `file`"},
		{&q.NKey, "queue-nkey", "NATS_NKEY", "a `file` with an nkey's seed"},
		{&q.CA, "queue-ca", "NATS_CA", "a `file` of certificates to check the server's against"},
		{&q.Cert, "queue-cert", "NATS_CERT", "a client certificate's `file`"},
		{&q.Key, "queue-key", "NATS_KEY", "the `file` of that certificate's key"},
	}
}

func (q *queueFlags) add(command *cobra.Command, usage string) {
	q.Lease, q.Wait = queue.DefaultLease, queue.DefaultWait
	flags := command.Flags()
	flags.StringVar(&q.URL, "queue", "", usage)
	flags.StringVar(&q.Name, "queue-name", queue.DefaultName, "a `name` that keeps these workers and wikis apart from others on the server")
	for _, file := range q.files() {
		flags.StringVar(file.value, file.name, "", file.usage+" (default $"+file.variable+")")
	}
}

func (q *queueFlags) addTimes(command *cobra.Command) {
	command.Flags().DurationVar(&q.Lease, "queue-lease", q.Lease, "how long a silent worker keeps its batch")
	command.Flags().DurationVar(&q.Wait, "queue-wait", q.Wait, "how long to wait when there is no worker, or no server")
}

// settings returns nil without --queue. No variable stands in for that flag.
func (q *queueFlags) settings(command *cobra.Command) (*wiki.Queue, error) {
	dependent := []string{"queue-name", "queue-lease", "queue-wait"}
	for _, file := range q.files() {
		*file.value, dependent = cmp.Or(*file.value, os.Getenv(file.variable)), append(dependent, file.name)
	}
	if !command.Flags().Changed("queue") {
		for _, name := range dependent {
			if command.Flags().Changed(name) {
				return nil, usageError{fmt.Errorf("--%s needs --queue URL", name)}
			}
		}
		return nil, nil
	}
	q.User, q.Password, q.Token = os.Getenv("NATS_USER"), os.Getenv("NATS_PASSWORD"), os.Getenv("NATS_TOKEN")
	q.Tell = func(news string) { fmt.Fprintln(os.Stderr, printable(news)) }
	if err := q.Check(); err != nil {
		return nil, usageError{err}
	}
	return &wiki.Queue{Settings: q.Settings, Version: version()}, nil
}
