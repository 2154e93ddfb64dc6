package main

import (
	"context"
	"fmt"

	"github.com/okfwiki/okfwiki/server"
	"github.com/okfwiki/okfwiki/server/wiki"
)

// selfTest tries what serve would do with these flags, but for listening and pulling.
func selfTest(ctx context.Context, w *wiki.Wiki, f serveFlags) (outcome error) {
	verdict := func(check, found string, err error) {
		mark := "ok"
		if err != nil {
			mark, found, outcome = "FAIL", err.Error(), errReported
		}
		fmt.Printf("%-4s  %s: %s\n", mark, check, printable(found))
	}
	verdict("wiki", w.Pages(), nil)
	if !f.stdio {
		found, err := f.access(w.Root())
		verdict("access", found, err)
	}
	server.New(w, server.Options{Version: version(), ReadOnly: f.readOnly, Toolsets: f.toolsets}).SelfTest(ctx, verdict)
	return outcome
}

func (f serveFlags) access(root string) (string, error) {
	sharing, err := f.sharing(root)
	if err != nil {
		return "", err
	}
	valid, needed, err := sharing.Keyring.Now()
	if !needed {
		return "this machine only, with no token", err
	}
	return fmt.Sprintf("by token, of which there are %d", len(valid)), err
}
