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

	"github.com/okfwiki/okfwiki/pipeline/internal/wire"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/options"
)

// A call is one exchange with a plugin.
type call func(ctx context.Context, conn *grpc.ClientConn) error

// A refusal is what is wrong with a plugin's options.
type refusal []options.Fault

func (r refusal) Error() string { return r[0].Message }

// checkOptions holds the options to the schema that the plugin described, which
// can name the one at fault, and then to the plugin's own complaint.
func (s Spec) checkOptions(schema, complaint string) error {
	if faults := options.Check([]byte(schema), []byte(s.optionsJSON())); len(faults) > 0 {
		return refusal(faults)
	} else if complaint != "" {
		return refusal{{Message: complaint}}
	}
	return nil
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
	if l.spec.Verify != nil {
		if err := l.spec.Verify(); err != nil {
			return nil, err
		}
	}
	p, err := newProcess(l.spec)
	if err != nil {
		return nil, l.startFailure(err, "")
	}
	ctx, cancel := context.WithTimeout(l.lifetime, l.spec.Timeout)
	defer cancel()
	if err = p.start(ctx, l.describe); err == nil {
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

func (l *launcher) startFailure(err error, lastWords string) error {
	if faults, ok := errors.AsType[refusal](err); ok {
		return errors.Join(wire.Each(faults, func(fault options.Fault) error {
			return l.located(l.failure("plugin-options", "refuses its options: "+fault.Message, "correct that and run it again"), fault.Path...)
		})...)
	}
	reason := status.Convert(err).Message()
	if status.Code(err) == codes.Unimplemented {
		reason = "it is not an okfwiki " + l.role
	}
	remedy := fmt.Sprintf("check that %q is a plugin for this version of okfwiki, and that it can run here", l.spec.Command)
	if l.spec.Attach != "" {
		remedy = "start it with OKFWIKI_DEBUG=1, and give the socket that it prints"
	} else if l.spec.Dir == "" {
		remedy += " (it starts in an empty folder, unless a word of its command is a path in the wiki)"
	}
	return l.located(l.failure("plugin-start", "could not start: "+reason+lastWords, remedy))
}

func (l *launcher) located(d okf.Diagnostic, option ...any) okf.Diagnostic {
	if l.spec.Locate != nil {
		d.Path, d.Line = l.spec.Locate(option...)
	}
	return d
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
