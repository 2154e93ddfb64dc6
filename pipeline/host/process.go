package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
	"google.golang.org/grpc"

	"github.com/okfwiki/okfwiki/pipeline/internal/wire"
)

// stopGrace is how long a plugin has to exit when asked, before it is killed.
const stopGrace = 250 * time.Millisecond

// A process is a plugin's child and the connection to it.
type process struct {
	*child
	client    *plugin.Client // nil if it is attached
	conn      *grpc.ClientConn
	socketDir string

	calls     atomic.Int64 // made so far
	inFlight  atomic.Int64
	abandoned atomic.Bool // a cancelled call may still be running in it
}

func newProcess(spec Spec) (*process, error) {
	if spec.Attach != "" {
		return attach(spec.Attach)
	} else if len(spec.Command) == 0 {
		return nil, errors.New("it has no command")
	}
	scratch, err := newScratch()
	if err != nil {
		return nil, err
	}
	cache, err := spec.cacheFolder(scratch)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(scratch))
	}
	p := &process{child: newChild(spec.Command)}
	p.scratch, p.writable, p.cmd.Dir = scratch, append([]string{scratch, cache}, spec.Writable...), cmp.Or(spec.Dir, scratch)
	p.client = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  wire.Handshake(),
		Plugins:          plugin.PluginSet{}, // calls go straight to the connection
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		SkipHostEnv:      true,
		UnixSocketConfig: &plugin.UnixSocketConfig{TempDir: scratch},
		RunnerFunc: func(_ hclog.Logger, template *exec.Cmd, socketDir string) (runner.Runner, error) {
			p.cmd.Env, p.socketDir = append(spec.environment(scratch, cache), template.Env...), socketDir
			return p.child, nil
		},
		// The caller's deadline comes first, and covers the first call too.
		StartTimeout:    2 * spec.Timeout,
		Logger:          hclog.New(&hclog.LoggerOptions{Level: hclog.Off}),
		SyncStdout:      &p.output,
		SyncStderr:      &p.output,
		GRPCDialOptions: dialOptions(),
	})
	return p, nil
}

func dialOptions() []grpc.DialOption {
	return []grpc.DialOption{
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(wire.MaxReplyBytes), grpc.MaxCallSendMsgSize(wire.MaxRequestBytes)),
		grpc.WithStaticStreamWindowSize(wire.WindowBytes),
		grpc.WithStaticConnWindowSize(wire.WindowBytes),
		grpc.WithIdleTimeout(0), // there is no socket to dial again
		grpc.WithDisableRetry(),
	}
}

// start launches the process and makes the first call. It removes the socket
// once that is connected, so nothing else can use it.
func (p *process) start(ctx context.Context, first call) error {
	defer context.AfterFunc(ctx, p.kill)()
	if p.client != nil {
		defer func() { _ = os.RemoveAll(p.socketDir) }()
		if err := p.connect(); err != nil {
			return err
		}
	}
	return first(ctx, p.conn)
}

func (p *process) connect() (err error) {
	// go-plugin panics on a certificate that it did not ask for.
	defer func() {
		if recover() != nil {
			err = errors.New("its handshake is malformed, or asks for TLS")
		}
	}()
	protocol, err := p.client.Client()
	if err != nil {
		return p.explainHandshake(err)
	}
	p.conn = protocol.(*plugin.GRPCClient).Conn // no other is allowed
	return nil
}

// explainHandshake rewords go-plugin's errors where they hide the cause.
func (p *process) explainHandshake(err error) error {
	line, unrecognized := strings.CutPrefix(err.Error(), "Unrecognized remote plugin message: ")
	line, _, _ = strings.Cut(line, "\n")
	switch {
	case unrecognized && line != "":
		return fmt.Errorf("it printed %q in place of the handshake", printable(line, 200))
	case unrecognized || strings.HasPrefix(line, "plugin exited"):
		<-p.exited // go-plugin has killed it
		return fmt.Errorf("it ended with no handshake (%s)", p.cmd.ProcessState)
	default:
		return err
	}
}

// stop asks the process to exit, kills it if it does not, and waits for that.
func (p *process) stop() {
	defer p.kill()
	if p.client != nil {
		defer time.AfterFunc(stopGrace, p.kill).Stop()
		p.client.Kill()
		_ = os.RemoveAll(p.scratch) // the system clears it in time
	}
}
