package queue

import (
	"strconv"
	"sync"

	"github.com/nats-io/nats.go"
)

// A task that has lost a worker is tried with one to itself, so that the next loss
// is its own doing. After so many such trials a batch is split, and a document fails.
const (
	batchTrials    = 1
	documentTrials = 2
)

// A ledger is the tasks that a coordinator is waiting for. A task leaves it with
// its first result, so any other is ignored.
type ledger struct {
	mu      sync.Mutex
	count   int
	entries map[string]*entry
}

type entry struct {
	allowed int
	trials  map[string]bool
	// ended gets the result, or else a report with none if the trials are used up.
	ended chan report
	// returned asks for the task to be published again.
	returned chan report
}

func (l *ledger) open(trials int) (id string, e *entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.count++; l.entries == nil {
		l.entries = map[string]*entry{}
	}
	e = &entry{allowed: trials, trials: map[string]bool{}, ended: make(chan report, 1), returned: make(chan report, 1)}
	id = strconv.Itoa(l.count)
	l.entries[id] = e
	return id, e
}

func (l *ledger) close(id string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.entries, id)
}

func (l *ledger) receive(message *nats.Msg) {
	var reply []byte
	if r, err := decode[report](string(message.Data)); err == nil && l.note(r) {
		reply = []byte(replyWanted)
	}
	_ = message.Respond(reply) // the worker asks again
}

// note takes a report, and returns whether its task is still wanted.
func (l *ledger) note(r report) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.entries[r.Task]
	if e == nil {
		return false
	}
	if r.Returned {
		delete(e.trials, r.Trial) // the worker lived
		offer(e.returned, r)
	} else if r.Trial != "" {
		e.trials[r.Trial] = true
	}
	if r.Result == nil && len(e.trials) <= e.allowed {
		return true
	}
	delete(l.entries, r.Task)
	e.ended <- r
	return false
}

// offer sends unless the channel is full.
func offer[T any](to chan<- T, value T) {
	select {
	case to <- value:
	default:
	}
}
