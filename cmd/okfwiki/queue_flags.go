package main

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/okfwiki/okfwiki/pipeline/queue"
	"github.com/okfwiki/okfwiki/server/wiki"
)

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
		*file.value = cmp.Or(*file.value, os.Getenv(file.variable))
		dependent = append(dependent, file.name)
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
