package queue

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	maxInlineBytes = 1 << 20
	// envelopeBytes leaves room for the rest of a message, such as a path.
	envelopeBytes = 8 << 10
	chunkBytes    = 128 << 10
	// maxParcelMiB is twice the largest file, and the most that one can yield.
	maxParcelMiB = 512
	// A download may stand still for downloadGrace, and on the whole go as slowly as this.
	downloadGrace         = 30 * time.Second
	slowestBytesPerSecond = 128 << 10
)

var errStalled = errors.New("its download has stalled")

// A parcel is bytes that are in a message or, if they do not fit, in the run's
// object store.
type parcel struct {
	Data   string
	Object string
	Size   int64
}

func (l *link) pack(ctx context.Context, run, data string) (parcel, error) {
	room := max(l.conn.MaxPayload()-envelopeBytes, 1<<10)
	p := parcel{Size: int64(len(data))}
	if p.Size <= min(room, maxInlineBytes) {
		p.Data = data
		return p, nil
	}
	store, err := l.js.ObjectStore(ctx, l.bucket(run))
	if err != nil {
		return p, err
	}
	p.Object = rand.Text()
	meta := jetstream.ObjectMeta{Name: p.Object, Opts: &jetstream.ObjectMetaOptions{ChunkSize: uint32(min(room, chunkBytes))}}
	_, err = store.Put(ctx, meta, strings.NewReader(data))
	return p, err
}

func (l *link) unpack(ctx context.Context, run string, p parcel) (string, error) {
	if p.Object == "" {
		return p.Data, nil
	} else if p.Size < 0 || p.Size > maxParcelMiB<<20 {
		return "", fmt.Errorf("it is over %d MiB", maxParcelMiB)
	}
	// Without a deadline the library allows 5 s in all.
	ctx, cancel := context.WithTimeout(ctx, downloadGrace+time.Duration(p.Size/slowestBytesPerSecond)*time.Second)
	defer cancel()
	store, err := l.js.ObjectStore(ctx, l.bucket(run))
	if err != nil {
		return "", err
	}
	object, err := store.Get(ctx, p.Object)
	if err != nil {
		return "", err
	}
	return download(ctx, object, p.Size)
}

// download reads an object of a known size. A read that is blocked heeds only its
// deadline, which for a large object is half an hour away, so it is left behind.
func download(ctx context.Context, object io.ReadCloser, size int64) (string, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(downloadGrace, func() { cancel(errStalled) })
	defer stall.Stop()
	var data strings.Builder
	done := make(chan error, 1)
	go func() {
		defer object.Close()
		data.Grow(int(size))
		var err error
		for content := io.LimitReader(object, size+1); err == nil; { // at its end, the digest is checked
			stall.Reset(downloadGrace)
			_, err = io.CopyN(&data, content, chunkBytes)
		}
		done <- err
	}()
	select {
	case <-ctx.Done():
		return "", context.Cause(ctx)
	case err := <-done:
		if !errors.Is(err, io.EOF) {
			return "", err
		} else if int64(data.Len()) != size {
			return "", fmt.Errorf("it has %d bytes in place of %d", data.Len(), size)
		}
		return data.String(), nil
	}
}

// discard frees a parcel's room on the server. What it misses goes with the run.
func (l *link) discard(ctx context.Context, run string, p parcel) {
	if p.Object == "" {
		return
	}
	if store, err := l.js.ObjectStore(ctx, l.bucket(run)); err == nil {
		_ = store.Delete(ctx, p.Object)
	}
}
