package wiki

import (
	"cmp"
	"context"
	"errors"

	"github.com/okfwiki/okfwiki/pipeline/queue"
	"github.com/okfwiki/okfwiki/server/internal/config"
	"github.com/okfwiki/okfwiki/server/internal/roster"
)

// A Queue joins an ingest to its workers.
type Queue struct {
	queue.Settings
	// Version is the program's, which stands for its built-in plugins.
	Version string
}

// describe returns what a worker and a coordinator must agree on.
func (w *Wiki) describe(settings config.Config) (queue.Description, error) {
	description, err := w.plugins.Describe(settings)
	if err == nil {
		description["okfwiki's version"] = w.options.Queue.Version
	}
	return description, err
}

// queueEngine returns an engine for one run on the queue. It starts no plugin, so
// they need be neither installed nor trusted here.
func (w *Wiki) queueEngine(ctx context.Context) (*engine, error) {
	settings, plugins, err := w.roster()
	if err = errors.Join(ctx.Err(), err, roster.Roster{Problems: settings.Problems}.Refusal()); err != nil {
		return nil, err
	}
	plan := queue.Plan{Extensions: []string{}}
	if plan.Pipeline, err = w.describe(settings); err != nil {
		return nil, err
	}
	for _, m := range plugins.Members {
		switch {
		case m.Role == Stage:
			plan.Stages = append(plan.Stages, m.Name)
		case m.Spec.Extensions == nil || plan.Extensions == nil:
			plan.Extensions = nil
		default:
			plan.Extensions = append(plan.Extensions, m.Spec.Extensions...)
		}
	}
	// Otherwise it stays this machine's, so that an ingest here has nothing to do again.
	if len(plugins.Problems) > 0 {
		plugins.Fingerprint += plan.Pipeline.ID()
	}
	coordinator, err := queue.Open(ctx, w.options.Queue.Settings, plan)
	if err != nil {
		return nil, err
	}
	e := w.newEngine(settings, plugins, coordinator)
	e.single = true
	return e, nil
}

// Work runs this root's plugins for the ingests on the queue until ctx ends, on so
// many batches at once, or with 0 one for each core. It reads and writes no node.
func (w *Wiki) Work(ctx context.Context, batches int) error {
	for {
		if err := w.workUntilChange(ctx, batches); ctx.Err() != nil {
			return nil //nolint:nilerr // it was asked to stop
		} else if !errors.Is(err, queue.ErrChanged) {
			return err
		}
		if tell := w.options.Queue.Tell; tell != nil {
			tell("okfwiki.yaml or a plugin has changed, so the plugins start again.")
		}
	}
}

func (w *Wiki) workUntilChange(ctx context.Context, batches int) error {
	settings, plugins, err := w.roster()
	if err = errors.Join(err, plugins.Refusal()); err != nil {
		return err
	}
	worker := queue.Worker{Pipeline: newPipeline(plugins), HasChanged: func() bool {
		_, now, err := w.roster()
		return err != nil || now.Fingerprint != plugins.Fingerprint
	}}
	defer worker.Pipeline.Close()
	worker.Width = cmp.Or(batches, worker.Pipeline.Width())
	if worker.Description, err = w.describe(settings); err != nil {
		return err
	}
	return worker.Serve(ctx, w.options.Queue.Settings)
}
