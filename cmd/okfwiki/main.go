// Okfwiki turns a team's documents into a wiki of plain markdown files that
// assistants read and grow over MCP. Run `okfwiki --help` for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/okfwiki/okfwiki/server/wiki"
)

// The exit statuses.
const (
	exitFailure = 1
	exitUsage   = 2
)

// errReported ends a command that has already printed what is wrong.
var errReported = errors.New("problems were reported")

// A usageError is a mistake on the command line.
type usageError struct{ error }

func main() {
	if servePlugin(os.Args[1:]) {
		return
	}
	paceCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal lets the commit under way finish. A second one kills.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:]))
}

func run(ctx context.Context, arguments []string) int {
	app := new(app)
	root := app.rootCommand()
	root.SetArgs(arguments)
	command, err := root.ExecuteContextC(ctx)
	_, misused := errors.AsType[usageError](err)
	_, refused := errors.AsType[*wiki.RequestError](err)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errReported):
		return exitFailure
	case misused || refused || !app.started:
		fmt.Fprintf(os.Stderr, "okfwiki: %s\nRun `%s --help` for usage.\n", printable(err.Error()), command.CommandPath())
		return exitUsage
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "okfwiki: interrupted; what was written is whole, and running it again does the rest")
	default:
		printError(err)
	}
	return exitFailure
}
