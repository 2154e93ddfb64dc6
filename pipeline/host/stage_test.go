package host_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/host"
	"github.com/okfwiki/okfwiki/pipeline/internal/plugintest"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// shortTimeout is for tests that wait it out. It leaves a busy machine time to
// start a process.
const shortTimeout = 2 * time.Second

func open(t *testing.T, timeout time.Duration, program string, args ...string) *host.Stage {
	// Some of the plugins count their starts in a test's temporary folder.
	writable := []string{filepath.Dir(t.TempDir())}
	s := host.NewStage(host.Spec{Name: program, Command: plugintest.Command(program, args...), Timeout: timeout, Writable: writable})
	t.Cleanup(s.Close)
	return s
}

// openCounted returns the moody stage, and a count of its starts.
func openCounted(t *testing.T, timeout time.Duration) (*host.Stage, func() int) {
	name := filepath.Join(t.TempDir(), "starts")
	return open(t, timeout, "moody", name), func() int { return len(must(os.ReadFile(name))) }
}

// process may be called from any goroutine.
func process(t *testing.T, s *host.Stage, paths ...string) []stage.Patch {
	t.Helper()
	docs := make([]*stage.Document, len(paths))
	for i, path := range paths {
		docs[i] = &stage.Document{Path: path}
	}
	patches, err := s.Process(t.Context(), docs)
	if err != nil {
		t.Error(err)
		return make([]stage.Patch, len(paths))
	}
	return patches
}

func wantFailure(t *testing.T, diagnostics []okf.Diagnostic, code, words string) {
	t.Helper()
	if len(diagnostics) != 1 {
		t.Errorf("diagnostics = %v, want one %s", diagnostics, code)
	} else if d := diagnostics[0]; d.Severity != okf.SeverityError || d.Code != code || d.Stage == "" || !strings.Contains(d.Message, words) {
		t.Errorf("got %#v, want the error %s with %q", d, code, words)
	}
}

func wantEcho(t *testing.T, patch stage.Patch, path string) {
	t.Helper()
	if patch.Widget != path || len(patch.Diagnostics) > 0 {
		t.Errorf("%s: got %+v", path, patch)
	}
}

func TestOnlyTheCulpritFails(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ program, path, code, words string }{
		{"moody", "error", "stage-failed", "the moody stage failed: no good"},
		{"moody", "diagnostic", "own-code", "own words"},
		{"moody", "panic", "stage-failed", "panic: oops"},
		{"moody", "crash", "plugin-crashed", "crashed (exit status 7), after printing: out of  [31mcheese"},
		{"moody", "panic elsewhere", "plugin-crashed", "panic: lost goroutine"},
		{"moody", "not UTF-8", "plugin-reply", "UTF-8"},
		{"moody", "too much", "plugin-reply", "larger than max"},
		{"bare", "no result", "plugin-reply", "0 results in place of 1"},
		{"bare", "two results", "plugin-reply", "2 results in place of 1"},
		{"bare", "exception", "plugin-reply", "KeyError"},
		{"bare", "garbage", "plugin-reply", "unmarshal"},
		{"bare", "bottomless", "plugin-reply", "recursion"},
	} {
		t.Run(test.path, func(t *testing.T) {
			patches := process(t, open(t, 0, test.program), "before", test.path, "after")
			wantEcho(t, patches[0], "before")
			wantFailure(t, patches[1].Diagnostics, test.code, test.words)
			wantEcho(t, patches[2], "after")
		})
	}
}

func TestBatchesInFlightAreNotBlamed(t *testing.T) {
	t.Parallel()
	for poison, code := range map[string]string{"crash": "plugin-crashed", "hang": "plugin-timeout"} {
		t.Run(poison, func(t *testing.T) {
			s, starts := openCounted(t, shortTimeout)
			done := make(chan struct{})
			var bystanders sync.WaitGroup
			for range 4 {
				bystanders.Go(func() {
					for {
						for _, patch := range process(t, s, "slow", "slow", "slow", "slow") {
							wantEcho(t, patch, "slow")
						}
						select {
						case <-done:
							return
						default:
						}
					}
				})
			}
			paths := slices.Insert(slices.Repeat([]string{"slow"}, 63), 20, poison)
			for i, patch := range process(t, s, paths...) {
				if paths[i] == poison {
					wantFailure(t, patch.Diagnostics, code, "the moody stage")
				} else {
					wantEcho(t, patch, "slow")
				}
			}
			close(done)
			bystanders.Wait()
			// Each hang costs a timeout and a start, so this bounds both.
			if limit := map[string]int{"crash": 4, "hang": 3}[poison]; starts() > limit {
				t.Errorf("%d starts, want at most %d", starts(), limit)
			}
		})
	}
}

func TestDelayedCrashIsNotBlamedOnTheNextDocument(t *testing.T) {
	patches := process(t, open(t, 0, "moody"), "crash later", "next")
	wantEcho(t, patches[0], "crash later")
	wantEcho(t, patches[1], "next")
}

func TestPluginThatAlwaysDiesIsRestedThenTriedAgain(t *testing.T) {
	t.Parallel()
	s, starts := openCounted(t, shortTimeout)
	patches := process(t, s, slices.Repeat([]string{"crash"}, 1000)...)
	wantFailure(t, patches[0].Diagnostics, "plugin-crashed", "cheese")
	wantFailure(t, patches[999].Diagnostics, "plugin-suspended", "cheese")
	if starts() > 30 {
		t.Errorf("%d starts", starts())
	}
	time.Sleep(shortTimeout)
	wantEcho(t, process(t, s, "good")[0], "good")
}

func TestScatteredCrashesNeverRestThePlugin(t *testing.T) {
	t.Parallel()
	patches := process(t, open(t, 0, "moody"), slices.Repeat([]string{"crash", "good"}, 26)...)
	for pair := range slices.Chunk(patches, 2) {
		wantFailure(t, pair[0].Diagnostics, "plugin-crashed", "")
		wantEcho(t, pair[1], "good")
	}
}

func TestProcessStaysUp(t *testing.T) {
	s := open(t, 0, "moody")
	first := process(t, s, "pid")[0].Widget
	process(t, s, "error", "panic", "not UTF-8")
	wantEcho(t, process(t, s, "pid")[0], first)
}

func TestDiagnosticsAreCapped(t *testing.T) {
	got := process(t, open(t, 0, "moody"), "chatty")[0].Diagnostics
	if len(got) != 51 || got[0].Message != strings.Repeat("é", 500)+"…" {
		t.Fatalf("%d diagnostics: %.200s", len(got), fmt.Sprint(got))
	}
	wantFailure(t, got[50:], "too-many-diagnostics", "451 more diagnostics were left out, among them this error: buried")
}

func TestInterruptingAHungCall(t *testing.T) {
	for _, want := range []error{context.Canceled, host.ErrClosed} {
		t.Run(want.Error(), func(t *testing.T) {
			s, roll := open(t, time.Hour, "moody"), newRoll(t)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			result := make(chan error)
			go func() {
				_, err := s.Process(ctx, []*stage.Document{{Path: "hang", Body: roll.address()}})
				result <- err
			}()
			wantGone := roll.await(1)
			if errors.Is(want, host.ErrClosed) {
				s.Close()
			} else {
				cancel()
			}
			if err := <-result; !errors.Is(err, want) {
				t.Errorf("got %v", err)
			}
			wantGone()
		})
	}
}
