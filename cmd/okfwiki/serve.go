package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/okfwiki/okfwiki/server"
	"github.com/okfwiki/okfwiki/server/wiki"
)

type serveFlags struct {
	stdio, watch, readOnly, sync bool
	address                      string
	toolsets                     []string
	selfTest                     bool
	logFormat                    string
	http                         sharingFlags
}

func (a *app) serveCommand() *cobra.Command {
	var f serveFlags
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the wiki to assistants over MCP, and to a browser",
		Long:  "Serves the app at / and MCP at /mcp, or MCP alone on stdin and stdout. Files edited\nby hand show in the next call. Other machines need a token: see `okfwiki token`.",
		Example: `  okfwiki serve --watch
  claude mcp add okfwiki -- okfwiki serve --stdio --root ~/handbook`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			for _, name := range f.toolsets {
				if !slices.Contains(server.Toolsets(), name) {
					return usageError{fmt.Errorf("there is no toolset %q; allowed: %s", name, strings.Join(server.Toolsets(), ", "))}
				}
			}
			if err := setLogFormat(f.logFormat); err != nil {
				return err
			}
			return a.withWiki(func(o *wiki.Options) { o.Live = true }, func(w *wiki.Wiki) error {
				if f.selfTest {
					return selfTest(command.Context(), w, f)
				}
				if !command.Flags().Changed("sync") {
					f.sync = w.IsLibrary()
				}
				return serve(command.Context(), w, f)
			})
		},
	}
	flags := command.Flags()
	flags.BoolVar(&f.stdio, "stdio", false, "serve on stdin and stdout, for a client that starts the server")
	flags.StringVar(&f.address, "addr", "127.0.0.1:"+cmp.Or(os.Getenv("PORT"), "3001"), "the `host:port` to listen on; $PORT sets the default port")
	flags.BoolVar(&f.watch, "watch", false, "ingest raw/ now, and after each change")
	flags.BoolVar(&f.readOnly, "read-only", false, "offer no tool that writes")
	flags.StringSliceVar(&f.toolsets, "toolsets", nil, "the sets of tools to offer, from "+strings.Join(server.Toolsets(), ", ")+" (default those that suit the root)")
	flags.BoolVar(&f.sync, "sync", false, "pull from the git remote before tool calls, at most every 30 s (default true in a knowledge library)")
	flags.BoolVar(&f.selfTest, "selftest", false, "try the wiki, its tools, plugins and tokens, and exit")
	flags.StringVar(&f.logFormat, "log-format", "", "log records as text or json, with every call over HTTP (default calls only with tokens)")
	f.http.addTo(command)
	a.addTrustFlag(command)
	command.MarkFlagsMutuallyExclusive("stdio", "addr")
	command.MarkFlagsMutuallyExclusive("watch", "read-only")
	return command
}

func serve(ctx context.Context, w *wiki.Wiki, f serveFlags) error {
	options := server.Options{Version: version(), ReadOnly: f.readOnly, Toolsets: f.toolsets, Sync: f.sync}
	var listener net.Listener
	endpoint, hint := "stdio", ""
	if !f.stdio {
		var err error
		if options.Sharing, err = f.sharing(w.Root()); err != nil {
			return usageError{err}
		}
		if listener, err = listen(ctx, f.address); err != nil {
			return err
		}
		base := "http://" + listener.Addr().String()
		endpoint, hint = base+"/mcp", "\nokfwiki: to browse it, open "+cmp.Or(options.Sharing.PublicURL, base)+"/"
	}
	f.say("okfwiki: serving "+w.Pages()+" on "+endpoint+hint, "serving", "folder", w.Pages(), "endpoint", endpoint)

	ctx, stop := context.WithCancel(ctx)
	var background sync.WaitGroup
	defer background.Wait()
	defer stop()
	go w.Load()
	if f.watch {
		background.Go(func() {
			err := watchSources(ctx, w, wiki.IngestRequest{}, f.tellOfIngest, func(err error) { f.warn("raw/ was not ingested", err) })
			if err != nil && ctx.Err() == nil {
				f.warn("serving without --watch", err)
			}
		})
	}
	s := server.New(w, options)
	if f.stdio {
		return s.ServeStdio(ctx)
	}
	return s.ServeHTTPOn(ctx, listener)
}

func listen(ctx context.Context, address string) (net.Listener, error) {
	listener, err := server.Listen(ctx, address)
	if _, malformed := errors.AsType[*net.AddrError](err); malformed {
		return nil, usageError{err}
	} else if err != nil {
		return nil, fmt.Errorf("%w; choose another port with --addr or PORT", err)
	}
	return listener, nil
}
