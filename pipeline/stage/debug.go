package stage

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"google.golang.org/grpc"
)

// debugVariable makes a plugin wait for hosts, so that a debugger can start it.
const debugVariable = "OKFWIKI_DEBUG"

// serveUntilInterrupted serves any number of hosts, on a socket of this user's.
func serveUntilInterrupted(name string, server *grpc.Server) error {
	dir, err := os.MkdirTemp("", "okfwiki")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // the system clears it in time
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	listener, err := new(net.ListenConfig).Listen(ctx, "unix", filepath.Join(dir, "plugin"))
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, server.Stop)
	fmt.Printf("okfwiki ingest --attach %s=%s\n", name, listener.Addr())
	return server.Serve(listener)
}
