package host

import (
	"cmp"
	"context"
	"slices"
	"sync"
)

// A pool is the copies of one plugin. Each starts when the others are busy.
type pool struct {
	// supervisor is the first copy, which speaks for all.
	*supervisor
	copies []*supervisor

	mu   sync.Mutex
	load map[*supervisor]int
}

func newPool(spec Spec, role string, describe call) *pool {
	p := &pool{load: map[*supervisor]int{}}
	for range max(spec.Concurrency, 1) {
		p.copies = append(p.copies, newSupervisor(spec, role, describe))
	}
	p.supervisor = p.copies[0]
	return p
}

// do is [supervisor.do] on the copy that has the least to do.
func (p *pool) do(ctx context.Context, n int, callFor func(from, to int) call) ([]*fault, error) {
	p.mu.Lock()
	chosen := slices.MinFunc(p.copies, func(a, b *supervisor) int { return cmp.Compare(p.load[a], p.load[b]) })
	p.load[chosen] += n
	p.mu.Unlock()
	defer func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.load[chosen] -= n
	}()
	return chosen.do(ctx, n, callFor)
}

func (p *pool) close() {
	var closing sync.WaitGroup
	for _, s := range p.copies {
		closing.Go(s.close)
	}
	closing.Wait()
}
