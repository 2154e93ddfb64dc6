// Package engine reads a PDF's text, pictures and outline with PDFium, which runs
// as WebAssembly with no files, no network and a limit on its memory.
package engine

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// MemoryMiB is what one open document may use.
const MemoryMiB = 512

const wasmPagesPerMiB = 16

// An Engine is PDFium, compiled for this machine.
type Engine struct{ pool pdfium.Pool }

// Start compiles PDFium, which takes seconds, unless the folder holds the result
// of an earlier start. The folder may be "", damaged, or in use by other processes.
func Start(cacheDir string) (*Engine, error) {
	if cacheDir != "" {
		if engine, err := startCached(filepath.Join(cacheDir, "pdfium")); err == nil {
			return engine, nil
		}
	}
	return start(nil)
}

// startCached keeps a checksum of the cache, because wazero's own leaves out the
// addresses of functions, and a wrong one would crash every later start.
func startCached(dir string) (*Engine, error) {
	lock := flock.New(dir + ".lock")
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	defer lock.Close()
	sealed, _ := os.ReadFile(dir + ".sum") // a missing one matches nothing
	before, err := checksum(dir)
	if err != nil || before != string(sealed) {
		if err := os.RemoveAll(dir); err != nil {
			return nil, err
		}
	}
	cache, err := wazero.NewCompilationCacheWithDir(dir)
	if err != nil {
		return nil, err
	}
	engine, err := start(cache)
	if after, err := checksum(dir); err == nil && after != string(sealed) {
		_ = os.WriteFile(dir+".sum", []byte(after), 0o600) // without it, the next start compiles again
	}
	return engine, err
}

func checksum(dir string) (string, error) {
	sum := crc32.NewIEEE()
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		_, err = io.Copy(sum, file)
		return err
	})
	return fmt.Sprintf("%08x", sum.Sum32()), err
}

// start leaves out wazero's WithCloseOnContextDone, which returns to Go in every
// loop and starts a goroutine for every call. Cancellation is seen between calls.
func start(cache wazero.CompilationCache) (*Engine, error) {
	ctx := experimental.WithMemoryAllocator(context.Background(), experimental.MemoryAllocatorFunc(func(_, _ uint64) experimental.LinearMemory { return &heap{} }))
	pool, err := webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(ctx, runtime.GOMAXPROCS(0)),
		MaxTotal: -1,
		FSConfig: wazero.NewFSConfig(), // the default mounts the whole disk
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(MemoryMiB * wasmPagesPerMiB).
			WithCompilationCache(cache),
	})
	if err != nil {
		return nil, fmt.Errorf("starting PDFium: %w", err)
	}
	return &Engine{pool}, nil
}

// A heap is an instance's memory. It grows in few steps, since each leaves a copy
// behind, and room that is never touched costs nothing.
type heap struct{ bytes []byte }

func (h *heap) Reallocate(size uint64) []byte {
	if size > uint64(cap(h.bytes)) {
		room := size + size/2
		if size > MemoryMiB<<20/8 {
			room = MemoryMiB << 20
		}
		h.bytes = append(make([]byte, 0, room), h.bytes...)
	}
	h.bytes = h.bytes[:size]
	return h.bytes
}

func (h *heap) Free() { h.bytes = nil }
