package e2e

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func demandingPassword(t *testing.T) (url string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", `Basic realm="git"`)
		w.WriteHeader(http.StatusUnauthorized)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/wiki.git"
}

// behind returns a clone whose remote has since gained a finding on a.
func behind(t *testing.T) (*wiki, folder) {
	remote := shared(t, teamWiki)
	w, other := remote.clone("Ann"), remote.clone("Bob").connect()
	other.note("a", "Bob's")
	other.save(args{})
	return w, remote
}

func TestSyncPullsBeforeACall(t *testing.T) {
	t.Parallel()
	w, remote := behind(t)
	plain := w.connect()
	plain.note("a", "Unsaved")
	equal(t, "without --sync", plain.findings("a"), []string{"Unsaved"})
	w.script(".git/hooks/post-checkout", "touch hook-ran")

	c := w.connect("--sync")
	eventually(t, "it pulls", func() bool { return len(c.findings("a")) == 2 })
	eventually(t, "it is done", func() bool { return w.git("rev-parse", "HEAD") == remote.git("rev-parse", "main") })
	equal(t, "unsaved", w.git("status", "--short"), " M wiki/a.md\n M wiki/log.md")

	later := remote.clone("Cy").connect()
	later.note("b", "Cy's")
	later.save(args{})
	equal(t, "within 30 s", c.findings("b"), nil)
}

func TestSyncLeavesWhatItCannotFastForward(t *testing.T) {
	t.Parallel()
	each(t, map[string]func(*wiki){
		"another branch": func(w *wiki) { w.git("checkout", "--quiet", "-b", "draft", "--track", "origin/main") },
		"a local commit": func(w *wiki) { w.git("commit", "--quiet", "--allow-empty", "--message=Mine") },
		"no remote":      func(w *wiki) { w.git("remote", "set-url", "origin", w.path("gone")) },
		"a slow remote":  func(w *wiki) { w.git("config", "remote.origin.uploadpack", "sleep 600; git-upload-pack") },
		"a staged file": func(w *wiki) {
			w.write("wiki/log.md", "Mine\n")
			w.git("add", ".")
		},
	}, func(t *testing.T, prepare func(*wiki)) {
		w, _ := behind(t)
		prepare(w)
		w.untouched("wiki", func() { equal(t, "findings", w.connect("--sync").findings("a"), nil) })
	})
}

func TestWatchWaitsForGit(t *testing.T) {
	t.Parallel()
	w := shared(t, teamWiki).clone("Ann")
	w.writeAll(files{".git/MERGE_HEAD": w.git("rev-parse", "HEAD"), "raw/b.md": "<<<<<<< ours\n"})
	server, _ := w.serveHTTP("--watch", "--addr", "127.0.0.1:0")
	eventually(t, "it says why it waits", func() bool { return strings.Contains(server.stderr.String(), "git merge") })
	lacks(t, w.read("wiki/b.md"), "<<<")
	w.write("raw/b.md", "# Settled\n")
	w.remove(".git/MERGE_HEAD")
	eventually(t, "it ingests", func() bool { return w.holds("wiki/b.md", "Settled") })
}
