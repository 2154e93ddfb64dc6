package wiki

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/host"
	"github.com/okfwiki/okfwiki/server/internal/config"
	"github.com/okfwiki/okfwiki/server/internal/ingest"
	"github.com/okfwiki/okfwiki/server/internal/roster"
)

// An engine ingests with the plugins of one state of the configuration.
type engine struct {
	*ingest.Ingester
	users sync.WaitGroup
	// single is set if it serves one call, and ends with it.
	single bool
}

func (e *engine) release() {
	if e.single {
		e.Pipeline.Close()
	} else {
		e.users.Done()
	}
}

// engines keeps the current engine's processes up between calls, and stops a
// replaced one's when its last call ends.
type engines struct {
	mu       sync.Mutex
	current  *engine
	closed   bool
	retiring sync.WaitGroup
}

// engine returns the engine for okfwiki.yaml and its plugins as they are now, or
// why there can be none. The caller releases it.
func (w *Wiki) engine(ctx context.Context) (*engine, error) {
	if w.options.Queue != nil {
		return w.queueEngine(ctx)
	}
	settings, plugins, err := w.roster()
	if err = errors.Join(ctx.Err(), err, plugins.Refusal()); err != nil {
		return nil, err
	}
	s := &w.engines
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, host.ErrClosed
	}
	if s.current == nil || s.current.Fingerprint != plugins.Fingerprint {
		s.replace(w.newEngine(settings, plugins, newPipeline(plugins)))
	}
	s.current.users.Add(1)
	return s.current, nil
}

func (s *engines) replace(next *engine) {
	if old := s.current; old != nil {
		s.retiring.Go(func() {
			old.users.Wait()
			old.Pipeline.Close()
		})
	}
	s.current = next
}

// rest stops the plugins, unless a stage is a team's own and so may be slow to start.
func (s *engines) rest() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed && s.current != nil && !s.current.Custom {
		s.replace(nil)
	}
}

// CanIngest says what in the configuration would stop an ingest.
func (w *Wiki) CanIngest(ctx context.Context) error {
	e, err := w.engine(ctx)
	if err == nil {
		e.release()
	}
	return err
}

func (w *Wiki) roster() (config.Config, roster.Roster, error) {
	settings, err := readConfig(w.Root(), w.options)
	if err != nil {
		return settings, roster.Roster{}, err
	}
	if settings.Pages != w.config.Pages {
		return settings, roster.Roster{}, errors.New("`pages` in okfwiki.yaml has changed, which takes a restart")
	}
	for name := range w.options.Attach {
		if !slices.ContainsFunc(settings.Plugins, func(p config.Plugin) bool { return p.Name == name }) {
			return settings, roster.Roster{}, refuse("attach", "no plugin in okfwiki.yaml is called %q; add its entry, or give its entry that `name`", name)
		}
	}
	return settings, w.plugins.Resolve(settings), nil
}

func newPipeline(plugins roster.Roster) *pipeline.Pipeline {
	return pipeline.New(plugins.Specs(Stage), plugins.Specs(Importer)...)
}

func (w *Wiki) newEngine(settings config.Config, plugins roster.Roster, runner pipeline.Runner) *engine {
	in := w.idleIngester()
	in.Pipeline = runner
	in.Encoding, in.Fingerprint, in.Dropped = settings.Encoding, plugins.Fingerprint, plugins.Dropped
	in.Custom = plugins.HasCustomStage()
	for _, m := range plugins.Members {
		in.Copies = max(in.Copies, m.Concurrency)
	}
	return &engine{Ingester: in}
}

// idleIngester has no pipeline. It serves to look at sources.
func (w *Wiki) idleIngester() *ingest.Ingester {
	return &ingest.Ingester{Store: w.store, Catalog: w.catalog, Cache: w.cache, Encoding: w.config.Encoding}
}

func (s *engines) close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	if s.current != nil {
		s.current.Pipeline.Close()
	}
	s.retiring.Wait()
}
