package host

import (
	"context"
	"net"
	"os/exec"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
)

// attach stands in for the process of a plugin that someone else has started.
// Killing it only hangs up.
func attach(socket string) (*process, error) {
	conn, err := grpc.NewClient("passthrough:plugin", append(dialOptions(),
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", socket)
		}))...)
	if err != nil {
		return nil, err
	}
	c := &child{cmd: new(exec.Cmd), exited: make(chan struct{})}
	c.kill = sync.OnceFunc(func() {
		_ = conn.Close() // fails only if it is closed already
		close(c.exited)
	})
	return &process{child: c, conn: conn}, nil
}
