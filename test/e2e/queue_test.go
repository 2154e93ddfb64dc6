//go:build nats && unix

package e2e

import (
	"fmt"
	"maps"
	"regexp"
	"strings"
	"testing"
)

func TestQueueGivesTheSameWiki(t *testing.T) {
	t.Parallel()
	config := teamStage("    options: {tag: team}\n") + "importers:\n  - command: [./tools/team.exe, importer]\n"
	long := "# Long\n\n" + strings.Repeat("Many words, and hunter2 too.\n\n", 5000)
	inside := manySources(70)
	maps.Copy(inside, files{"long.md": long, "costs.csv": "a,b\n1,2\n", "inner.note": "# Inner\n\n![](media/logo.png)\n"})
	sources := manySources(40)
	maps.Copy(sources, files{
		"raw/on-call.md": playbook, "raw/on-call.markdown": playbook + "\nAgain.\n", "raw/alerts.md": "# Alerts\n", "raw/long.md": long,
		"raw/secret.md": "# The key is hunter2\n\n- **Key**: hunter2 / none\n", "raw/private.md": "# Plans\n\nCONFIDENTIAL\n",
		"raw/odd.md": "---\ntags: [\n---\n# Odd\n", "raw/empty.md": "", "raw/rota.csv": "Week,Person\n1,Ann\n", "raw/bad.note": "damaged",
		"raw/export.zip": zipOf(t, inside), "raw/unknown.xyz": "?",
	})
	// Whatever is over 32 kB can only pass through the object store.
	b := newBroker(t, "max_payload: 32768")
	for range 2 {
		b.hire(withTeamPlugin(t, config, nil).trust())
	}
	local, remote := withTeamPlugin(t, config, sources).trust(), withTeamPlugin(t, config, sources)
	compare := func(flags ...string) string {
		t.Helper()
		times := regexp.MustCompile(`"seconds": ?[-+.e\d]+`)
		want, _ := local.run(1, append([]string{"ingest", "--json"}, flags...)...)
		got, _ := remote.run(1, append([]string{"ingest", "--json"}, b.flags(flags...)...)...)
		equal(t, "the report", times.ReplaceAllString(got, ""), times.ReplaceAllString(want, ""))
		ours, theirs := local.texts("."), remote.texts(".")
		for _, all := range []files{ours, theirs} {
			maps.DeleteFunc(all, func(name, _ string) bool { return strings.HasPrefix(name, ".okfwiki/") })
		}
		equal(t, "the files", theirs, ours)
		b.isEmpty()
		return got
	}
	contains(t, compare(), `"redacted"`, `"rejected"`, "it is damaged", "raw/export.zip/costs.csv", "raw/export.zip/inner.note", "no-importer")
	lacks(t, fmt.Sprint(remote.texts("wiki")), "hunter2")

	for _, w := range []*wiki{local, remote} {
		w.edit("wiki/on-call.md", "\n---\n", "\nfindings:\n  - text: Small teams burn out.\n---\n")
		w.edit("raw/on-call.markdown", "walrus", "seal")
	}
	contains(t, compare("--explain"), "every page gets it", "redacted it, so the earlier stages ran again")
	contains(t, remote.read("wiki/on-call.md"), "seal", "Small teams burn out.")
}

func TestQueueServesTwoWikisFromAnEmptyFolder(t *testing.T) {
	t.Parallel()
	b := newBroker(t, "")
	hand := b.hire(newWiki(t, nil))
	wikis, runs := map[string]*wiki{}, map[string]*process{}
	for _, animal := range []string{"walrus", "heron"} {
		sources := manySources(150)
		for name := range sources {
			sources[name] += "\n- **Animal**: " + animal + "\n"
		}
		wikis[animal] = newWiki(t, sources)
	}
	for animal, w := range wikis {
		runs[animal] = b.begin(w)
	}
	for animal, other := range map[string]string{"walrus": "heron", "heron": "walrus"} {
		equal(t, "counts", runs[animal].outcome(0).tally(), counts{"created": 150})
		all := fmt.Sprint(wikis[animal].texts("wiki"))
		contains(t, all, "animal: "+animal)
		lacks(t, all, other)
	}
	b.isEmpty()
	equal(t, "the worker's folder", hand.texts("."), nil)

	_, stderr := newWiki(t, manySources(1)).run(1, append([]string{"ingest"}, b.flags("--queue-name", "legal", "--queue-wait", "1s")...)...)
	contains(t, stderr, `no worker answered on the queue "legal"`)
}

func TestQueueSaysThatThereIsNoWorker(t *testing.T) {
	t.Parallel()
	b, w := newBroker(t, ""), gated(t, files{"raw/a.md": "# Emptied\n\nWords.\n"})
	run := b.begin(w, "--queue-wait", "1s")
	equal(t, "remaining", run.outcome(1).Remaining, 1)
	contains(t, run.stderr.String(), "no worker answered", "okfwiki worker --queue")
	b.isEmpty()

	run = b.begin(w)
	run.says("No worker for this pipeline")
	hand := b.hireGate(true)
	equal(t, "counts", run.outcome(0).tally(), counts{"created": 1})
	lacks(t, w.read("wiki/a.md"), "Words.")

	hand.die()
	equal(t, "counts with nothing to do", b.begin(w).outcome(0).tally(), counts{"unchanged": 1})
}

func TestQueueWorkerWithAnotherPipelineTakesNoWork(t *testing.T) {
	t.Parallel()
	b := newBroker(t, "")
	conn, _ := b.connect()
	traffic, err := conn.SubscribeSync(">")
	must(t, err)
	config := teamStage("    options: {tag: swordfish}\n    env: [TEAM_KEY]\n")
	w, elsewhere := withTeamPlugin(t, config, manySources(1)), withTeamPlugin(t, strings.Replace(config, "  - metrics\n", "", 1), nil)
	elsewhere.edit("okfwiki.yaml", "swordfish", "marlin")
	elsewhere.write("tools/words.txt", "two\n")
	w.env, elsewhere.env = []string{"TEAM_KEY=sesame"}, []string{"TEAM_KEY=barley"}

	_, stderr := elsewhere.run(1, "worker", "--queue", b.url())
	contains(t, stderr, "may not run", "okfwiki plugin trust")

	hand := b.hire(elsewhere, "--trust")
	run := b.begin(w, "--queue-wait", "1s")
	equal(t, "remaining", run.outcome(1).Remaining, 1)
	for _, said := range []string{run.stderr.String(), hand.says("Taking no work")} {
		contains(t, said, `the list of stages is "classify, variables, widget, team, preserve" for the worker`,
			"the team stage's option tag differs", "the team stage's file tools/words.txt differs")
	}
	must(t, conn.Flush())
	var heard strings.Builder
	for waiting, _, _ := traffic.Pending(); waiting > 0; waiting-- {
		message, err := traffic.NextMsg(patience)
		must(t, err)
		heard.Write(message.Data)
	}
	contains(t, heard.String(), "the list of stages")
	lacks(t, heard.String(), "swordfish", "marlin", "sesame", "barley", "Page 0", w.root, elsewhere.root)

	// A pull mends it, with Windows' line ends and what Python leaves behind.
	elsewhere.writeAll(files{"okfwiki.yaml": config, "tools/words.txt": "one\r\n", "tools/__pycache__/x.pyc": "x"})
	equal(t, "counts", b.begin(w).outcome(0).tally(), counts{"created": 1})
}

func TestQueueIsNeverImplied(t *testing.T) {
	t.Parallel()
	b, w := newBroker(t, ""), newWiki(t, manySources(1))
	w.env = []string{"NATS_URL=" + b.url()}
	equal(t, "counts", w.ingest(0).tally(), counts{"created": 1})
	for arguments, want := range map[string]string{
		"worker":                         "--queue nats://",
		"ingest --queue=":                "URL must be like",
		"ingest --queue-lease 5s":        "needs --queue",
		"worker --batches 0 QUEUE":       "from 1 to 512",
		"worker --queue-name a.b QUEUE":  "letters, digits and hyphens",
		"ingest --queue-lease 1ms QUEUE": "1s or more",
	} {
		_, stderr := w.run(2, strings.Fields(strings.Replace(arguments, "QUEUE", "--queue "+b.url(), 1))...)
		contains(t, stderr, want)
	}
	equal(t, "the number of streams", len(b.streams()), 0)
}
