// Package queue runs a pipeline on other machines, through NATS JetStream.
//
// A [Coordinator] publishes tasks to a work-queue stream, and each [Worker] pulls
// those for its own pipeline. JetStream decides who gets a task, and gives it to
// another when its lease runs out.
//
// A worker sends its result straight to the coordinator, and acknowledges the task
// only once that has been confirmed. So results are stored nowhere, and a task that
// is neither answered nor on the server has been lost, and is published again.
// That makes it safe for anyone to remove the tasks of a run that seems dead.
package queue

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// The defaults of [Settings].
const (
	DefaultName  = "default"
	DefaultLease = 30 * time.Second
	DefaultWait  = 2 * time.Minute
)

const (
	minLease = time.Second
	// retryPause is the time between two tries to reach the server or a coordinator.
	retryPause = 250 * time.Millisecond
	// replyTimeout bounds a request that is answered at once if at all.
	replyTimeout = 5 * time.Second
)

// Settings say which queue to use, and how.
type Settings struct {
	// URL is that of a server, or those of a cluster's with commas between them.
	URL string
	// Name sets a group of wikis and workers apart from others on the server.
	Name string

	User, Password, Token string
	// These are the paths of files.
	Creds, NKey, CA, Cert, Key string

	// Lease is how long a silent worker keeps a task, and Wait how long to do
	// without any worker or the server. Only a coordinator uses them.
	Lease, Wait time.Duration
	// Tell is given news for the user, a sentence at a time. It may hold a peer's text.
	Tell func(string)
}

// Check says what is wrong with the settings. It never quotes the URL, which may
// hold a secret.
func (s Settings) Check() error {
	_, err := s.address()
	switch {
	case err != nil:
		return err
	case !regexp.MustCompile(`^[A-Za-z0-9-]{1,32}$`).MatchString(s.Name):
		return fmt.Errorf("the queue's name cannot be %q; use up to 32 letters, digits and hyphens", s.Name)
	case s.Lease < minLease:
		return fmt.Errorf("the lease cannot be %s; give %s or more", s.Lease, minLease)
	case s.Wait <= 0:
		return fmt.Errorf("the wait cannot be %s; give a time such as 30s or 1h", s.Wait)
	case (s.Cert == "") != (s.Key == ""):
		return errors.New("a client certificate and its key go together; give both")
	case s.Creds != "" && s.NKey != "":
		return errors.New("there is both a credentials file and an nkey; give one")
	}
	return nil
}

// address returns the URL without its secrets.
func (s Settings) address() (string, error) {
	var shown []string
	for server := range strings.SplitSeq(s.URL, ",") {
		u, err := url.Parse(strings.TrimSpace(server))
		// With a stray / or # in a secret, its start would pass for the host.
		if err != nil || u.Hostname() == "" || !slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) ||
			strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment != "" {
			return "", errors.New("the queue's URL must be like nats://HOST:4222 or tls://USER:PASSWORD@HOST:4222, with any punctuation in a password percent-encoded")
		}
		shown = append(shown, u.Scheme+"://"+u.Host)
	}
	return strings.Join(shown, ","), nil
}

func (s Settings) credentials() ([]nats.Option, error) {
	options := []nats.Option{nats.UserInfo(s.User, s.Password), nats.Token(s.Token)}
	if s.Creds != "" {
		options = append(options, nats.UserCredentials(s.Creds))
	}
	if s.CA != "" {
		options = append(options, nats.RootCAs(s.CA))
	}
	if s.Cert != "" {
		options = append(options, nats.ClientCert(s.Cert, s.Key))
	}
	if s.NKey == "" {
		return options, nil
	}
	nkey, err := nats.NkeyOptionFromSeed(s.NKey)
	return append(options, nkey), err
}

// A link is a connection to one queue. It reconnects by itself.
type link struct {
	Settings
	shown string // the server, for messages
	conn  *nats.Conn
	js    jetstream.JetStream
}

func connect(ctx context.Context, s Settings, role string) (*link, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	l := &link{Settings: s}
	l.shown, _ = s.address()
	options, err := s.credentials()
	if err == nil {
		l.conn, err = nats.Connect(s.URL, append(options,
			nats.Name("okfwiki "+role), nats.Timeout(replyTimeout), nats.PingInterval(10*time.Second),
			nats.MaxReconnects(-1), nats.ReconnectWait(retryPause), nats.NoCallbacksAfterClientClose(),
			nats.ReconnectBufSize(-1), // whatever matters is sent again
			nats.DisconnectErrHandler(func(*nats.Conn, error) { l.tell("Lost the connection to %s, and trying again.", l.shown) }),
			nats.ReconnectHandler(func(*nats.Conn) { l.tell("Connected to %s again.", l.shown) }),
			nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { l.tell("%s reports: %v", l.shown, err) }),
		)...)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot connect to %s: %w; check that nats-server is running there, and the credentials and certificates", l.shown, err)
	}
	if l.js, err = jetstream.New(l.conn); err == nil {
		_, err = l.js.AccountInfo(ctx)
	}
	if err != nil {
		l.conn.Close()
		return nil, fmt.Errorf("cannot use JetStream on %s: %w; start nats-server with --jetstream, and allow it for this account", l.shown, err)
	}
	return l, nil
}

func (l *link) tell(format string, arguments ...any) {
	if l.Tell != nil {
		l.Tell(fmt.Sprintf(format, arguments...))
	}
}

// pause waits, and reports whether ctx is still alive.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}

// beat is how often to give a sign of life.
func beat(lease time.Duration) time.Duration { return min(max(lease, minLease)/4, time.Second) }
