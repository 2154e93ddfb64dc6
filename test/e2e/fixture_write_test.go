//go:build linux

package e2e

import (
	"bytes"
	"encoding/base64"
	"flag"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var keepFixture = flag.String("keep-fixture", "", "save the wiki that this version writes in testdata, under this `name`")

// Today's wiki takes the way that a kept one does, so a fixture is sound when it is made.
func TestFixtureOfThisVersion(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	w.root, _ = filepath.EvalSymlinks(w.root) // as records name it
	w.writeBasics()
	w.writeTeamwork()
	saved := newFolder(t, nil)
	w.saveFixture(saved)
	t.Run("opens", func(t *testing.T) { opensWhole(t, saved.root, (*wiki).hasBasics, (*wiki).hasTeamwork) })
	if *keepFixture != "" && !t.Failed() {
		must(t, os.CopyFS(filepath.Join("testdata", *keepFixture), os.DirFS(saved.root))) // replaces nothing
	}
}

// writeBasics uses only what version 0.1 had.
func (w *wiki) writeBasics() {
	w.writeAll(files{
		"okfwiki.yaml":   "encoding: utf-8\n",
		"raw/on-call.md": playbook + "\n```html widget\n<p>The rota</p>\n```\n",
		"raw/alerts.md":  "# Alerts\n\nEach alert pages the otter.\n",
		"raw/plan.md":    "# Plan\n\nFollow the [pager](pager.md).\n",
		"raw/pager.md":   "# Pager\n\nCharge it.\n",
	})
	w.ingest(0)
	c := w.connect()
	c.teach("on-call")
	c.call("move_node", args{"id": "pager", "to": "ops/pager"})
	w.edit("wiki/plan.md", "# Plan\n", "# Plan\n\nAdded by hand.\n")
	w.edit("raw/alerts.md", "otter", "narwhal")
	w.ingest(0)
}

// writeTeamwork adds an import, a classifier, a trusted stage, a token and a view.
func (w *wiki) writeTeamwork() {
	var picture bytes.Buffer
	must(w.t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 200, 100))))
	// Trust holds the hash of this script, which stays as it is while the plugin is rebuilt.
	w.home.write(teamScript, "#!/bin/sh\nexec \"$TEAM_PLUGIN\"\n")
	w.offerTeamPlugin()
	w.writeAll(files{
		"okfwiki.yaml":   strings.Replace(teamStage("    env: [TEAM_PLUGIN]\n"), "./tools/team.exe", "~/"+teamScript, 1),
		"data/sales.csv": sales,
		"raw/login.md":   "# Login\n\nThe password is hunter2.\n",
		"raw/rolls.md":   "# Bake rolls\nAdd flour and sugar.\n",
		"raw/floor.html": `<h1>Floor</h1><p>Desks face the harbour.</p><p><img alt="Map" src="data:image/png;base64,` +
			base64.StdEncoding.EncodeToString(picture.Bytes()) + `"></p>`,
	})
	w.trust().run(0, "train", "--from", newFolder(w.t, examples("set", false)).path("set"))
	w.ingest(0)
	w.run(0, "view", "total units by rep", "--pin-to", "plan")
	token := w.addToken("dana")
	w.home.write(secretFile, token)
	w.share().signIn(token, newestProtocol).call("record_finding", args{"id": "plan", "text": "Cy leads.", "view": "Total units by rep"})
}

// saveFixture copies the root, and all of the user's files but the cache.
func (w *wiki) saveFixture(to folder) {
	for name, text := range w.texts(".") {
		to.write(strings.ReplaceAll("root/"+name, "/.", "/"+storedDot), text)
	}
	portable := strings.NewReplacer(w.places(func(mark, place string) []string { return []string{place, mark} })...)
	for name, text := range w.home.texts(".") {
		if name == teamScript || name == secretFile || strings.HasSuffix(name, w.recordName()+".json") {
			to.write("home/"+portable.Replace(name), portable.Replace(text))
		}
	}
}
