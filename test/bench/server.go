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

func connect(ctx context.Context, transport mcp.Transport) (*mcp.ClientSession, error) {
	// Both programs speak this version, so neither pays for a failed offer of a newer one.
	options := &mcp.ClientSessionOptions{ProtocolVersion: "2025-06-18"}
	return mcp.NewClient(&mcp.Implementation{Name: "bench", Version: "1"}, nil).Connect(ctx, transport, options)
}

func serveStdio(ctx context.Context, command *exec.Cmd) (server, error) {
	session, err := connect(ctx, &mcp.CommandTransport{Command: command})
	if err != nil {
		return server{}, err
	}
	peak := watchMemory(command.Process.Pid)
	return server{session, command.Process.Pid, func() int64 {
		_ = session.Close() // this waits for the process
		return peak()
	}}, nil
}

// serveHTTP connects to the address that okfwiki announces.
func serveHTTP(ctx context.Context, command *exec.Cmd) (server, error) {
	stderr, err := command.StderrPipe()
	if err != nil {
		return server{}, err
	}
	if err := command.Start(); err != nil {
		return server{}, err
	}
	peak := watchMemory(command.Process.Pid)
	stop := func() int64 {
		if command.Process.Signal(os.Interrupt) != nil { // Windows has no such signal
			_ = command.Process.Kill()
		}
		_ = command.Wait()
		return peak()
	}
	endpoint, announcement := "", regexp.MustCompile(`http://\S+/mcp`)
	for lines := bufio.NewScanner(stderr); endpoint == "" && lines.Scan(); {
		endpoint = announcement.FindString(lines.Text())
	}
	go func() { _, _ = io.Copy(io.Discard, stderr) }()
	session, err := connect(ctx, &mcp.StreamableClientTransport{Endpoint: endpoint})
	if err != nil {
		stop()
		return server{}, err
	}
	return server{session, command.Process.Pid, func() int64 {
		_ = session.Close()
		return stop()
	}}, nil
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
