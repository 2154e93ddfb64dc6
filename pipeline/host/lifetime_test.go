package host_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/host"
	"github.com/okfwiki/okfwiki/pipeline/internal/plugintest"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// patience only keeps a broken test from hanging.
const patience = 30 * time.Second

// A roll knows which processes are alive, on any system: each holds a connection
// to it until it dies.
type roll struct {
	t        *testing.T
	listener *net.TCPListener
}

func newRoll(t *testing.T) roll {
	listener := must(net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}))
	t.Cleanup(func() { _ = listener.Close() })
	return roll{t, listener}
}

func (r roll) address() string { return r.listener.Addr().String() }

// checkIn joins the roll. The process exits if the test ends and leaves it behind.
func checkIn(address string) {
	conn := must(net.Dial("tcp", address))
	go func() {
		_, _ = io.ReadAll(conn)
		os.Exit(1)
	}()
}

// await waits for n processes to check in, and returns a check that they die.
func (r roll) await(n int) (wantGone func()) {
	must(0, r.listener.SetDeadline(time.Now().Add(patience)))
	conns := make([]net.Conn, n)
	for i := range conns {
		conns[i] = must(r.listener.Accept())
	}
	return func() {
		for _, conn := range conns {
			must(0, conn.SetDeadline(time.Now().Add(patience)))
			if _, err := io.ReadAll(conn); errors.Is(err, os.ErrDeadlineExceeded) {
				r.t.Error("a process is still alive")
			}
			_ = conn.Close()
		}
	}
}

// runHost starts the plugin that its arguments name. It prints what the plugin
// finds on stdin and then what it finds there itself, and waits to be killed.
func runHost() {
	args := plugintest.Args()
	s := host.NewStage(host.Spec{Command: plugintest.Command(args[0], args[1:]...), Timeout: time.Hour})
	patches := must(s.Process(context.Background(), []*stage.Document{{Path: "stdin"}}))
	fmt.Printf("plugin %s; host read: %s", patches[0].Widget, must(io.ReadAll(os.Stdin)))
	must(0, os.Stdout.Close())
	sleep()
}

func hostCommand(t *testing.T, args ...string) *exec.Cmd {
	command := plugintest.Command("host", args...)
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	t.Cleanup(func() { _ = cmd.Wait() })
	return cmd
}

func TestPluginCannotReadTheHostsStdin(t *testing.T) {
	cmd := hostCommand(t, "moody")
	cmd.Stdin = strings.NewReader("request")
	stdout := must(cmd.StdoutPipe())
	must(0, cmd.Start())
	if got, want := string(must(io.ReadAll(stdout))), "plugin read: ; host read: request"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNothingOutlivesAKilledHost(t *testing.T) {
	// The lingering plugin never gets as far as the handshake.
	for program, processes := range map[string]int{"family": 2, "linger": 1} {
		t.Run(program, func(t *testing.T) {
			dir := must(os.MkdirTemp("", "")) // short enough to hold sockets
			defer func() { _ = os.RemoveAll(dir) }()
			roll := newRoll(t)
			cmd := hostCommand(t, program, roll.address())
			cmd.Env = append(os.Environ(), "TMPDIR="+dir)
			must(0, cmd.Start())
			wantGone := roll.await(processes)
			must(0, cmd.Process.Kill())
			wantGone()
			for deadline := time.Now().Add(patience); len(must(os.ReadDir(dir))) > 0; time.Sleep(10 * time.Millisecond) {
				if time.Now().After(deadline) {
					t.Fatal("the socket folder is left")
				}
			}
		})
	}
}

func TestChildrenEndWithTheirPlugin(t *testing.T) {
	for name, end := range map[string]func(*host.Stage){
		"close": (*host.Stage).Close,
		"crash": func(s *host.Stage) {
			wantFailure(t, process(t, s, "crash")[0].Diagnostics, "plugin-crashed", "exit status 7")
		},
	} {
		t.Run(name, func(t *testing.T) {
			roll := newRoll(t)
			s := open(t, 0, "family", roll.address())
			must(s.Start(t.Context()))
			wantGone := roll.await(2)
			end(s)
			wantGone()
		})
	}
}

func TestCloseInterruptsAStart(t *testing.T) {
	roll := newRoll(t)
	s := open(t, time.Hour, "linger", roll.address())
	result := make(chan error)
	go func() {
		_, err := s.Start(t.Context())
		result <- err
	}()
	wantGone := roll.await(1)
	s.Close()
	if err := <-result; !errors.Is(err, host.ErrClosed) {
		t.Errorf("got %v", err)
	}
	wantGone()
}
