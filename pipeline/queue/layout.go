package queue

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// maxAge is how long the server keeps what nobody is left to remove.
	maxAge = time.Hour
	// maxDeliveries is only a backstop. A count of deliveries cannot tell the task
	// that kills workers from those beside it, so the coordinator lays the blame.
	maxDeliveries = 100
)

// A queue has one stream, with a consumer for each pipeline and an object store
// for each run.

func (l *link) stream() string           { return "okfwiki_" + l.Name }
func (l *link) bucket(run string) string { return l.stream() + "_" + run }

func (l *link) subject(tokens ...string) string {
	return "okfwiki." + l.Name + "." + strings.Join(tokens, ".")
}

func (l *link) taskSubject(pipeline, run, task string) string {
	return l.subject("task", pipeline, run, task)
}

// runSubject is where a run's coordinator takes reports, for as long as it lives.
func (l *link) runSubject(run string) string { return l.subject("run", run) }

func (l *link) callSubject() string { return l.subject("call") }

// prepare makes whatever of that is missing. It leaves a stream as it finds it,
// since an operator may have given it replicas or limits.
func (l *link) prepare(ctx context.Context, pipeline, run string) error {
	stream, err := l.js.Stream(ctx, l.stream())
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		stream, err = l.js.CreateStream(ctx, jetstream.StreamConfig{
			Name: l.stream(), Subjects: []string{l.taskSubject("*", "*", "*")},
			Retention: jetstream.WorkQueuePolicy, Discard: jetstream.DiscardNew, MaxAge: maxAge,
		})
	}
	if err != nil {
		return err
	}
	if _, err := stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: pipeline, FilterSubject: l.taskSubject(pipeline, "*", "*"), InactiveThreshold: maxAge,
		AckPolicy: jetstream.AckExplicitPolicy, AckWait: l.Lease, MaxDeliver: maxDeliveries, MaxAckPending: -1,
	}); err != nil {
		return err
	}
	_, err = l.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: l.bucket(run), TTL: maxAge})
	return err
}

// isIncomplete reports whether prepare has anything to make. That the stream takes
// tasks proves nothing, since another run may have made it again.
func (l *link) isIncomplete(ctx context.Context, pipeline, run string) bool {
	_, consumerErr := l.js.Consumer(ctx, l.stream(), pipeline)
	_, storeErr := l.js.ObjectStore(ctx, l.bucket(run))
	return errors.Is(consumerErr, jetstream.ErrStreamNotFound) || errors.Is(consumerErr, jetstream.ErrConsumerNotFound) ||
		errors.Is(storeErr, jetstream.ErrBucketNotFound)
}

// heldTasks returns the subjects of a run's tasks that are on the server.
func (l *link) heldTasks(ctx context.Context, run string) (map[string]uint64, error) {
	stream, err := l.js.Stream(ctx, l.stream())
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	info, err := stream.Info(ctx, jetstream.WithSubjectFilter(l.taskSubject("*", run, "*")))
	if err != nil {
		return nil, err
	}
	return info.State.Subjects, nil
}

// remove takes all of a run off the server. The store goes last, since that is
// what sweep finds the run by.
func (l *link) remove(ctx context.Context, run string) error {
	stream, err := l.js.Stream(ctx, l.stream())
	if err == nil {
		err = stream.Purge(ctx, jetstream.WithPurgeSubject(l.taskSubject("*", run, "*")))
	}
	if err == nil || errors.Is(err, jetstream.ErrStreamNotFound) {
		err = l.js.DeleteObjectStore(ctx, l.bucket(run))
	}
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return nil
	}
	return err
}

// sweep removes the runs whose coordinator is gone.
func (l *link) sweep(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	for bucket := range l.js.ObjectStoreNames(ctx).Name() {
		if run, ours := strings.CutPrefix(bucket, l.bucket("")); ours {
			if _, err := l.report(ctx, run, report{}); errors.Is(err, nats.ErrNoResponders) {
				_ = l.remove(ctx, run) // or else the next sweep will
			}
		}
	}
}
