package e2e

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

type saved struct {
	Committed, Pushed bool
	Commit            string `json:"commit_sha"`
	Message           string
	Conflicts         []string
}

type pending struct {
	Changes  []struct{ Status, Path string }
	HeldBack []string `json:"held_back"`
	Unpushed int      `json:"unpushed_commits"`
}

func (p pending) lines() (lines []string) {
	for _, change := range p.Changes {
		lines = append(lines, change.Status+" "+change.Path)
	}
	return sorted(lines)
}

func (c *client) save(arguments args) saved {
	return decode[saved](c.t, c.try("save_changes", arguments))
}

func (c *client) pending() pending {
	return decode[pending](c.t, c.call("list_pending_changes", args{}))
}

// git runs git in the folder, without the user's configuration.
func (f folder) git(arguments ...string) string {
	f.t.Helper()
	command := exec.Command("git", append([]string{"-C", f.root, "-c", "user.name=Someone", "-c", "user.email=someone@example.org"}, arguments...)...)
	command.Env = append(command.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	output, err := command.CombinedOutput()
	if err != nil {
		f.t.Fatalf("git %s: %v\n%s", arguments, err, output)
	}
	return strings.TrimRight(string(output), "\n")
}

// shared returns a bare remote that holds an ingested wiki.
func shared(t *testing.T, content files) folder {
	t.Helper()
	remote, w := newFolder(t, nil), ingested(t, content)
	remote.git("init", "--quiet", "--bare", "--initial-branch=main")
	w.git("init", "--quiet", "--initial-branch=main")
	w.git("add", ".")
	w.git("commit", "--quiet", "--message=Start")
	w.git("push", "--quiet", remote.root, "main")
	return remote
}

func (f folder) clone(user string) *wiki {
	f.t.Helper()
	w := newWiki(f.t, nil)
	w.git("clone", "--quiet", f.root, ".")
	w.git("config", "user.name", user)
	w.git("config", "user.email", user+"@example.org")
	return w
}

func (f folder) script(name, body string) {
	f.write(name, "#!/bin/sh\n"+body+"\n")
	must(f.t, os.Chmod(f.path(name), 0o755))
}
