//go:build linux

package e2e

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A fixture is a wiki that a released version wrote, in root/, with its user's
// files in home/. It is never edited: if a test of one fails, mend the program.
func TestFixturesOpenWhole(t *testing.T) {
	t.Parallel()
	t.Run("0.1", func(t *testing.T) { opensWhole(t, "testdata/wiki-0.1", (*wiki).hasBasics) })
	t.Run("0.2", func(t *testing.T) { opensWhole(t, "testdata/wiki-0.2", (*wiki).hasBasics, (*wiki).hasTeamwork) })
}

const (
	// storedDot stands for the dot that starts a name, or git would obey a fixture's .gitignore.
	storedDot  = "dot-"
	teamScript = "bin/team"
	secretFile = "token-of-dana.txt"
)

// recordName is that of a root's trust record and tokens file.
func (w *wiki) recordName() string {
	return fmt.Sprintf("%s-%.12x", filepath.Base(w.root), sha256.Sum256([]byte(w.root)))
}

// places lists what depends on where a wiki is, and the mark that a fixture has for it.
func (w *wiki) places(pair func(mark, place string) []string) []string {
	return slices.Concat(pair("RECORD_NAME", w.recordName()), pair("ROOT_PATH", w.root), pair("HOME_PATH", w.home.root))
}

func (w *wiki) offerTeamPlugin() {
	must(w.t, os.Chmod(w.home.path(teamScript), 0o755))
	w.env = []string{"TEAM_PLUGIN=" + newFolder(w.t, nil).addProgram("team.exe", teamPlugin)}
}

func openFixture(t *testing.T, dir string) *wiki {
	w := newWiki(t, nil)
	w.root, _ = filepath.EvalSymlinks(w.root)
	local := strings.NewReplacer(w.places(func(mark, place string) []string { return []string{mark, place} })...)
	for name, text := range (folder{t, dir}).texts(".") {
		if name, inHome := strings.CutPrefix(name, "home/"); inHome {
			w.home.write(local.Replace(name), local.Replace(text))
		} else {
			w.write(strings.TrimPrefix(strings.ReplaceAll(name, "/"+storedDot, "/."), "root/"), text)
		}
	}
	if w.home.exists(teamScript) {
		w.offerTeamPlugin()
	}
	return w
}

func opensWhole(t *testing.T, dir string, checks ...func(*wiki, *client)) {
	t.Parallel()
	w := openFixture(t, dir)
	w.untouched(".", func() {
		stdout, _ := w.run(0, "check")
		lacks(t, stdout, "wiki/", "raw/", "okfwiki.yaml")
		c := w.connect()
		for _, check := range checks {
			check(w, c)
		}
		equal(t, "an ingest", w.ingest(0).tally(), counts{"unchanged": c.overview().NodeCount})
	})

	// This comes before any other write, which would expire a history that is over 30 days old.
	kept := runJSON[struct{ Versions []struct{} }](w, 0, "restore", "--list", "alerts").Versions
	w.run(0, "restore", "--version", fmt.Sprint(len(kept)), "alerts")
	contains(t, w.read("wiki/alerts.md"), "otter")

	// The old hashes still tell the pipeline's text from a person's.
	w.edit("raw/on-call.md", "walrus", "seal")
	w.edit("raw/plan.md", "Follow", "Obey")
	result := w.ingest(1)
	equal(t, "an untouched node", result.of("raw/on-call.md").Status, "updated")
	equal(t, "a node edited by hand", result.of("raw/plan.md").Status, "conflict")
	w.connect().remembers("on-call")
}

func (w *wiki) hasBasics(c *client) {
	t := w.t
	onCall := c.node("on-call")
	equal(t, "variables", onCall.Variables, variables{"team_size": {"Small", "Medium", "Large"}, "follow_the_sun": {"Yes", "No"}})
	equal(t, "metrics", onCall.Metrics, map[string]string{"broken_nights": "Two a week", "time_to_answer": "Five minutes"})
	c.remembers("on-call")
	contains(t, string(c.call("get_node", args{"id": "on-call"}).structured), "The rota")
	contains(t, c.node("plan").Body, "Added by hand.")
	equal(t, "links to the moved node", c.backlinks("ops/pager"), []string{"plan"})
	c.finds("narwhal", "alerts")
	var log []string
	for _, entry := range c.overview().Timeline {
		log = append(log, entry.Action+" "+entry.ID)
	}
	contains(t, strings.Join(log, "\n"), "update alerts", "move ops/pager")
}

func (w *wiki) hasTeamwork(c *client) {
	t := w.t
	equal(t, "nodes", c.overview().ids(), []string{"alerts", "floor", "login", "on-call", "ops/pager", "plan", "rolls"})

	c.finds("harbour", "floor")
	images := w.texts("wiki/assets")
	equal(t, "images", len(images), 1)
	for _, picture := range images {
		contains(t, string(c.call("get_node", args{"id": "floor"}).structured), base64.StdEncoding.EncodeToString([]byte(picture)))
	}

	plan := decode[struct {
		Views    []view
		Findings []struct{ Text, By, View string }
	}](t, c.call("read_node", args{"id": "plan"}))
	equal(t, "findings", fmt.Sprint(plan.Findings), "[{Cy leads. dana Total units by rep}]")
	if len(plan.Views) != 1 {
		t.Fatalf("the pinned views are %v", plan.Views)
	}
	equal(t, "the pinned view", plan.Views[0].points(), []string{"Cy=9", "Ann=4", "Bo=2"})

	contains(t, w.read("raw/login.md"), "hunter2")
	contains(t, c.node("login").Body, "The password is removed.")
	c.finds("hunter2")

	equal(t, "the learned type", runJSON[classification](w, 0, "classify", "raw/rolls.md").Documents[0].Type, "recipe")

	server := w.share()
	equal(t, "without the token", server.initialize().status, 401)
	equal(t, "with it", server.initialize(bearing(w.home.read(secretFile))).status, 200)
}
