package main

import (
	"context"
	"fmt"
	"strings"
	"time"
)

// putInGit commits the root and gives it a bare remote beside it. It packs the
// objects now, or git would do so in the background of what is timed.
func (w workspace) putInGit(ctx context.Context) error {
	_, err := w.shell(ctx, `git init --quiet --initial-branch=main && git config user.name Bench && git config user.email bench@example.com &&
		git add -A && git -c gc.auto=0 commit --quiet -m Start && git gc --quiet && git clone --quiet --bare . ../remote.git &&
		git remote add origin ../remote.git && git push --quiet --set-upstream origin main`)
	return err
}

// gitLoads saves changes to a new note, and then asks for its history.
func (w workspace) gitLoads(transport string) []load {
	id := "03-permanent-notes/area-0/saved-over-" + strings.ToLower(transport)
	edit := func(int) error {
		return corpus{{id + ".md", fmt.Appendf(nil, "%s\n\nEdited at %s.\n", w.pages[0].text, time.Now())}}.writeTo(w.root)
	}
	return []load{
		{tool: "save_changes", isSlow: true, arguments: always(args{}), before: edit, peer: "git add -A && git commit --quiet -m Edit && git push --quiet"},
		{tool: "list_pending_changes", isSlow: true, arguments: always(args{}), before: edit, peer: "git status --porcelain"},
		{tool: "node_history", isSlow: true, arguments: always(args{"id": id}), peer: "git log --follow --patch --max-count=20 -- " + id + ".md"},
	}
}
