package host

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

const (
	// maxInFlight bounds the calls that share a process, and so the time that
	// one can lose to the others before its deadline.
	maxInFlight = 8
	// A plugin is given a rest once it has maxStrikes with no success between
	// them. A hang counts for more than a crash because it costs a timeout.
	maxStrikes   = 24
	crashStrikes = 1
	hangStrikes  = 8

	reportRemedy = "report it to the plugin's author, with this document"
)

// A fault is a call that the plugin did not answer properly.
type fault struct {
	okf.Diagnostic
	strikes int
	// doubtful marks a crash that an earlier call may have brought about.
	doubtful bool
}

// A supervisor makes calls to a plugin, and decides who is to blame when one
// fails.
//
// Calls share the process until one fails. That proves nothing, since any
// document in flight may have caused it, so each of the call's documents is then
// sent again with the process to itself. Calls are cheap and restarts and
// timeouts are not, which makes this quicker than halving the batch.
type supervisor struct {
	*launcher
	slots   *semaphore.Weighted
	strikes atomic.Int64
	// The rest is guarded by holding every slot.
	restUntil time.Time
	lastFault *fault
}

func newSupervisor(spec Spec, role string, describe call) *supervisor {
	return &supervisor{launcher: newLauncher(spec, role, describe), slots: semaphore.NewWeighted(maxInFlight)}
}

// do gets n items through the plugin, with calls that each cover a range of
// them. It returns the faults by item, or nil if the first call succeeded.
func (s *supervisor) do(ctx context.Context, n int, callFor func(from, to int) call) ([]*fault, error) {
	if ok, err := s.together(ctx, callFor(0, n)); ok || err != nil {
		return nil, err
	}
	if err := s.slots.Acquire(ctx, maxInFlight); err != nil {
		return nil, err
	}
	defer s.slots.Release(maxInFlight)
	faults := make([]*fault, n)
	for i := range faults {
		var err error
		if faults[i], err = s.alone(ctx, callFor(i, i+1)); err != nil {
			return nil, err
		}
	}
	return faults, nil
}

// together makes a call beside any others, and reports whether it succeeded.
func (s *supervisor) together(ctx context.Context, c call) (bool, error) {
	if err := s.slots.Acquire(ctx, 1); err != nil {
		return false, err
	}
	defer s.slots.Release(1)
	if s.strikes.Load() >= maxStrikes {
		return false, nil
	}
	f, err := s.attempt(ctx, c)
	return f == nil && err == nil, err
}

// alone makes a call for one item while the caller holds every slot.
func (s *supervisor) alone(ctx context.Context, c call) (*fault, error) {
	if time.Now().Before(s.restUntil) {
		return &fault{Diagnostic: s.failure("plugin-suspended",
			"was not run, since it failed on many documents in a row. The last time, "+s.lastFault.Message,
			"mend the plugin or take out the documents that it failed on, then ingest again")}, nil
	}
	f, err := s.attempt(ctx, c)
	if f != nil && f.doubtful {
		f, err = s.attempt(ctx, c)
	}
	if f != nil && f.strikes > 0 && s.strikes.Add(int64(f.strikes)) >= maxStrikes {
		s.restUntil, s.lastFault = time.Now().Add(s.spec.Timeout), f
	}
	return f, err
}

// attempt makes a call once. Its error is for what no document can cause.
func (s *supervisor) attempt(ctx context.Context, c call) (*fault, error) {
	p, err := s.process(ctx)
	if err != nil {
		return nil, err
	}
	used := p.calls.Add(1) > 1
	p.inFlight.Add(1)
	defer s.release(p)

	callCtx, cancel := context.WithTimeout(ctx, s.spec.Timeout)
	defer cancel()
	switch err := c(callCtx, p.conn); {
	case err == nil:
		s.strikes.Store(0)
		return nil, nil
	case s.closed():
		return nil, ErrClosed
	case ctx.Err() != nil || expired(ctx):
		p.abandoned.Store(true)
		<-ctx.Done()
		return nil, ctx.Err()
	case expired(callCtx):
		s.discard(p)
		message := fmt.Sprintf("did not answer within %s and was stopped%s", s.spec.Timeout, p.output.lastWords())
		return &fault{Diagnostic: s.failure("plugin-timeout", message, reportRemedy), strikes: hangStrikes}, nil
	case status.Code(err) == codes.Unavailable || status.Code(err) == codes.Canceled:
		return &fault{Diagnostic: s.failure("plugin-crashed", s.postMortem(p, err), reportRemedy), strikes: crashStrikes, doubtful: used}, nil
	default:
		message := "gave no usable reply: " + status.Convert(err).Message()
		return &fault{Diagnostic: s.failure("plugin-reply", message, reportRemedy)}, nil
	}
}

// release ends a call. Nobody would notice if a cancelled call hung, so its
// process is replaced as soon as that disturbs no other.
func (s *supervisor) release(p *process) {
	if p.inFlight.Add(-1) == 0 && p.abandoned.Load() {
		s.discard(p)
	}
}

// postMortem discards a process whose connection broke, and says what it did.
func (s *supervisor) postMortem(p *process, err error) string {
	defer s.discard(p)
	if !p.exitsWithin(stopGrace) {
		return "broke off the call: " + status.Convert(err).Message() + p.output.lastWords()
	}
	return fmt.Sprintf("crashed (%s)%s", p.cmd.ProcessState, p.output.lastWords())
}

// expired reports whether ctx's deadline has passed. The plugin is told the
// deadline too, and its reply can come before ctx's own timer fires.
func expired(ctx context.Context) bool {
	deadline, ok := ctx.Deadline()
	return ok && !time.Now().Before(deadline)
}
