package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A call is one exchange with a plugin.
type call func(ctx context.Context, conn *grpc.ClientConn) error

// A refusal is a plugin's complaint about its options.
type refusal string

func (r refusal) Error() string { return string(r) }

// refused returns the error for a description's options_error, if it has one.
func refused(reason string) error {
	if reason == "" {
		return nil
	}
	return refusal(reason)
}

// A launcher keeps one process of a plugin running.
type launcher struct {
	spec Spec
	role string // "stage" or "importer"
	// describe is the first call to each process.
	describe call
	// lifetime ends with Close, and every process with it.
	lifetime context.Context
	end      context.CancelFunc
	running  sync.WaitGroup

	mu      sync.Mutex
	current *launch
}

// A launch is one attempt to start a process, shared by all who wait for it.
type launch struct {
	done    chan struct{}
	process *process
	err     error
}

func newLauncher(spec Spec, role string, describe call) *launcher {
	spec.Timeout = cmp.Or(spec.Timeout, DefaultTimeout)
	l := &launcher{spec: spec, role: role, describe: describe}
	l.lifetime, l.end = context.WithCancel(context.Background())
	return l
}

// process returns the running process, and starts one if there is none.
func (l *launcher) process(ctx context.Context) (*process, error) {
	l.mu.Lock()
	if l.closed() {
		l.mu.Unlock()
		return nil, ErrClosed
	}
	if l.current == nil {
		attempt := &launch{done: make(chan struct{})}
		l.current = attempt
		l.running.Go(func() { l.run(attempt) })
	}
	attempt := l.current
	l.mu.Unlock()

	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-attempt.done:
		return attempt.process, attempt.err
	}
}

// run sees a process through from its start to its end.
func (l *launcher) run(attempt *launch) {
	p, err := l.start()
	l.mu.Lock()
	attempt.process, attempt.err = p, err
	l.mu.Unlock()
	if err != nil {
		l.forget(nil)
		close(attempt.done)
		return
	}
	close(attempt.done)
	select {
	case <-p.exited:
	case <-l.lifetime.Done():
	}
	l.forget(p)
	p.stop()
}

func (l *launcher) start() (*process, error) {
	if len(l.spec.Command) == 0 {
		return nil, l.startFailure(errors.New("it has no command"), "")
	}
	ctx, cancel := context.WithTimeout(l.lifetime, l.spec.Timeout)
	defer cancel()
	p := newProcess(l.spec)
	err := p.start(ctx, l.describe)
	if err == nil {
		return p, nil
	}
	if expired(ctx) {
		err = fmt.Errorf("it was not ready within %s", l.spec.Timeout)
	}
	p.stop()
	if l.closed() {
		return nil, ErrClosed
	}
	return nil, l.startFailure(err, p.output.lastWords())
}

func (l *launcher) startFailure(err error, lastWords string) okf.Diagnostic {
	if reason, ok := errors.AsType[refusal](err); ok {
		return l.failure("plugin-options", "refuses its options: "+string(reason), "correct them in okfwiki.yaml")
	}
	reason := status.Convert(err).Message()
	if status.Code(err) == codes.Unimplemented {
		reason = "it is not an okfwiki " + l.role
	}
	return l.failure("plugin-start", "could not start: "+reason+lastWords,
		fmt.Sprintf("check that %q is a plugin for this version of okfwiki, and that it can run here", l.spec.Command))
}

// forget makes the next call start a new process, if p is the current one.
func (l *launcher) forget(p *process) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.current != nil && l.current.process == p {
		l.current = nil
	}
}

// discard kills a process that can no longer be relied on.
func (l *launcher) discard(p *process) {
	l.forget(p)
	p.kill()
	<-p.exited
}

func (l *launcher) closed() bool { return l.lifetime.Err() != nil }

func (l *launcher) close() {
	l.mu.Lock()
	l.end()
	l.mu.Unlock()
	l.running.Wait()
}
