package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type args = map[string]any

// A server is a running program, with the official Go client connected to it.
type server struct {
	session *mcp.ClientSession
	pid     int
	// stop ends it, and returns its peak memory.
	stop func() (peakBytes int64)
}

func connect(ctx context.Context, transport mcp.Transport, command *exec.Cmd, stop func()) (server, error) {
	// Both programs speak this version, so neither pays for a failed offer of a newer one.
	options := &mcp.ClientSessionOptions{ProtocolVersion: "2025-06-18"}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "bench", Version: "1"}, nil).Connect(ctx, transport, options)
	if err != nil {
		return server{}, err
	}
	peak := watchMemory(command.Process.Pid)
	return server{session, command.Process.Pid, func() int64 {
		_ = session.Close()
		stop()
		return peak()
	}}, nil
}

func serveStdio(ctx context.Context, command *exec.Cmd) (server, error) {
	return connect(ctx, &mcp.CommandTransport{Command: command}, command, func() {}) // closing the session ends it
}

// serveHTTP connects to the address that okfwiki announces.
func serveHTTP(ctx context.Context, command *exec.Cmd) (server, error) {
	endpoint, stop, err := startUntil(command, `(http://\S+/mcp)`)
	if err != nil {
		return server{}, err
	}
	s, err := connect(ctx, &mcp.StreamableClientTransport{Endpoint: endpoint}, command, stop)
	if err != nil {
		stop()
	}
	return s, err
}

// startUntil starts a command, and returns the pattern's group once a line of its
// stderr has matched.
func startUntil(command *exec.Cmd, pattern string) (found string, stop func(), err error) {
	stderr, err := command.StderrPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return "", nil, err
	}
	stop = func() {
		if command.Process.Signal(os.Interrupt) != nil { // Windows has no such signal
			_ = command.Process.Kill()
		}
		_ = command.Wait()
	}
	var said string
	for lines, wanted := bufio.NewScanner(stderr), regexp.MustCompile(pattern); lines.Scan(); said += "\n" + lines.Text() {
		if match := wanted.FindStringSubmatch(lines.Text()); match != nil {
			go func() { _, _ = io.Copy(io.Discard, stderr) }()
			return match[1], stop, nil
		}
	}
	stop()
	return "", nil, fmt.Errorf("%s did not start:%s", command.Args[0], said)
}

// errRefused marks an answer that is an error.
var errRefused = errors.New("refused")

// call times one call as its client sees it, and decodes the structured result.
func (s server) call(ctx context.Context, tool string, arguments args, result any) (sample, error) {
	started := time.Now()
	reply, err := s.session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	took := time.Since(started)
	if err != nil {
		return sample{}, fmt.Errorf("%s: %w", tool, err)
	}
	if reply.IsError {
		content, _ := json.Marshal(reply.Content)
		return sample{}, fmt.Errorf("%s %.200v was %w: %s", tool, arguments, errRefused, content)
	}
	structured, err := json.Marshal(reply.StructuredContent)
	return sample{took: took}, errors.Join(err, json.Unmarshal(structured, result))
}
