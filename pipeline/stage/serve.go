package stage

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"runtime/debug"
	"sync"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"

	"github.com/okfwiki/okfwiki/pipeline/internal/wire"
)

// A Plugin is a [Stage] or an [Importer], with any type of options.
type Plugin interface {
	// Serve answers the host's calls, and returns when the host is done. If no
	// host started the program, it says so and exits with status 1, unless
	// OKFWIKI_DEBUG is set: then it prints how to attach a host, and waits.
	Serve()
	// PluginName returns the Name.
	PluginName() string
	// OptionsSchema returns the JSON Schema of the options, as the host gets it.
	OptionsSchema() (string, error)
}

func serve(name string, service *grpc.ServiceDesc, implementation any) {
	// go-plugin swaps both files for pipes that it relays over gRPC, where the
	// last words before a crash are lost. It has done so by the first call.
	stdout, stderr := os.Stdout, os.Stderr
	restoreOutput := sync.OnceFunc(func() { os.Stdout, os.Stderr = stdout, stderr })
	intercept := func(ctx context.Context, request any, _ *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (any, error) {
		restoreOutput()
		return handle(ctx, request)
	}
	newServer := func(options []grpc.ServerOption) *grpc.Server {
		return grpc.NewServer(append(options,
			grpc.UnaryInterceptor(intercept),
			grpc.MaxRecvMsgSize(wire.MaxRequestBytes),
			grpc.StaticStreamWindowSize(wire.WindowBytes),
			grpc.StaticConnWindowSize(wire.WindowBytes),
		)...)
	}
	if os.Getenv(debugVariable) != "" {
		server := newServer(nil)
		server.RegisterService(service, implementation)
		if err := serveUntilInterrupted(name, server); err != nil {
			log.Fatal(err)
		}
		return
	}
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: wire.Handshake(),
		Plugins:         plugin.PluginSet{"okfwiki": grpcPlugin{service: service, implementation: implementation}},
		Logger:          hclog.New(&hclog.LoggerOptions{Level: hclog.Error, Output: stderr, DisableTime: true}),
		GRPCServer:      newServer,
	})
}

// grpcPlugin presents a gRPC service to go-plugin.
type grpcPlugin struct {
	plugin.NetRPCUnsupportedPlugin
	service        *grpc.ServiceDesc
	implementation any
}

func (p grpcPlugin) GRPCServer(_ *plugin.GRPCBroker, server *grpc.Server) error {
	server.RegisterService(p.service, p.implementation)
	return nil
}

func (grpcPlugin) GRPCClient(context.Context, *plugin.GRPCBroker, *grpc.ClientConn) (any, error) {
	return nil, errors.ErrUnsupported
}

// protect calls an author's function, and turns its panic into an error.
func protect[In, Out any](ctx context.Context, f func(context.Context, In) (Out, error), in In) (out Out, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "recovered from: %v\n%s", cause, debug.Stack())
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return f(ctx, in)
}
