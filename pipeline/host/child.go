package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// outputDelay is how long a dead plugin's own children may hold its output open.
const outputDelay = 100 * time.Millisecond

// A child is a plugin's operating system process. It replaces go-plugin's own
// runner, which hands over the host's stdin, leaves the plugin's children
// running, and waits for as long as one of them holds a pipe.
type child struct {
	cmd       *exec.Cmd
	scratch   string
	writable  []string
	handshake *io.PipeReader
	output    tail
	// kill ends the process and its descendants. It does not wait.
	kill context.CancelFunc
	// exited is closed once they are gone, or the process could not start.
	exited chan struct{}
}

func newChild(command []string) *child {
	ctx, kill := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.WaitDelay = outputDelay
	return &child{cmd: cmd, kill: kill, exited: make(chan struct{})}
}

func (c *child) Start(context.Context) error {
	started := make(chan error)
	go func() {
		defer close(c.exited)
		defer c.kill()

		reader, writer := io.Pipe()
		defer func() { _ = writer.Close() }()
		c.handshake = reader
		c.cmd.Stdout, c.cmd.Stderr = &firstLine{line: writer, rest: &c.output}, &c.output
		killGroup, err := startInGroup(c.cmd, c.scratch, func() error { return confined(c.writable, c.cmd.Start) })
		started <- err
		if err == nil {
			_ = c.cmd.Wait() // the outcome is in ProcessState
			killGroup()
		}
	}()
	return <-started
}

// exitsWithin reports whether the process ends by itself in the given time.
func (c *child) exitsWithin(d time.Duration) bool {
	select {
	case <-c.exited:
		return true
	case <-time.After(d):
		return false
	}
}

func (c *child) Wait(context.Context) error {
	<-c.exited
	return nil
}

func (c *child) Kill(context.Context) error {
	c.kill()
	return nil
}

func (c *child) ID() string {
	if c.cmd.Process == nil {
		return ""
	}
	return strconv.Itoa(c.cmd.Process.Pid)
}

func (c *child) Name() string                    { return c.cmd.Path }
func (c *child) Diagnose(context.Context) string { return "" }
func (c *child) Stdout() io.ReadCloser           { return c.handshake }

// Stderr gives go-plugin nothing to log: the output goes to the tail.
func (c *child) Stderr() io.ReadCloser { return io.NopCloser(strings.NewReader("")) }

// PluginToHost vets the address in the handshake, so that documents stay on
// this machine.
func (c *child) PluginToHost(network, address string) (string, string, error) {
	if network == "tcp" {
		if parsed, err := netip.ParseAddrPort(address); err != nil || !parsed.Addr().IsLoopback() {
			return "", "", fmt.Errorf("it listens on %q, which is not a loopback address", address)
		}
	}
	return network, address, nil
}

// HostToPlugin serves go-plugin's broker, which the contract does not use.
func (c *child) HostToPlugin(string, string) (string, string, error) {
	return "", "", errors.ErrUnsupported
}
