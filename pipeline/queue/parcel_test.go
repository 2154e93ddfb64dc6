package queue

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestADownloadEndsOnlyIfItStalls(t *testing.T) {
	const chunks = 4
	for sent, want := range map[int]error{chunks: nil, chunks - 1: errStalled} {
		synctest.Test(t, func(t *testing.T) {
			chunk := strings.Repeat("x", chunkBytes)
			reader, writer := io.Pipe()
			defer writer.Close()
			go func() {
				for range sent {
					time.Sleep(downloadGrace / 2)
					_, _ = io.WriteString(writer, chunk)
				}
				if sent == chunks {
					_ = writer.Close()
				}
			}()
			got, err := download(t.Context(), reader, chunks*chunkBytes)
			if !errors.Is(err, want) || err == nil && got != strings.Repeat(chunk, chunks) {
				t.Errorf("after %d chunks: got %d bytes and %v, want %v", sent, len(got), err, want)
			}
		})
	}
}
