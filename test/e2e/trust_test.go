package e2e

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

const tagOps = "    options: { tag: ops }\n"

func TestCommandRunsOnlyOnceTrusted(t *testing.T) {
	t.Parallel()
	w := withTeamPlugin(t, teamStage(tagOps), files{"raw/a.md": "# A\n", "wiki/old.md": "# Old\n"})
	w.untouched(".", func() {
		_, stderr := w.run(1, "ingest")
		contains(t, stderr, "okfwiki.yaml:6", "team stage may not run", "okfwiki plugin trust")
		stdout, _ := w.run(1, "check")
		contains(t, stdout, "okfwiki.yaml:6")
		w.run(2, "plugin", "trust") // there is no terminal to ask in
		c := w.connect()
		contains(t, c.refusal("ingest_document", args{"content": "# B\n"}), "okfwiki plugin trust")
		c.finds("old", "old")
	})
	equal(t, "one run", w.ingest(0, "--trust").tally(), counts{"created": 1})
	w.run(1, "ingest")

	w.untouched(".", func() { w.trust() })
	equal(t, "trusted", w.ingest(0).tally(), counts{"unchanged": 1})
	stdout, _ := w.run(0, "plugin", "list")
	lacks(t, stdout, "NOT TRUSTED")
	w.run(0, "plugin", "trust", "--revoke")
	w.run(1, "ingest")
	w.trust().dropState()
	w.run(1, "ingest")
}

func TestAnyChangeVoidsTrust(t *testing.T) {
	t.Parallel()
	each(t, map[string]func(*wiki){
		"option":      func(w *wiki) { w.edit("okfwiki.yaml", "tag: ops", "tag: dev") },
		"argument":    func(w *wiki) { w.edit("okfwiki.yaml", "team.exe]", "team.exe, -v]") },
		"environment": func(w *wiki) { w.edit("okfwiki.yaml", tagOps, tagOps+"    env: [SECRET]\n") },
		"write":       func(w *wiki) { w.edit("okfwiki.yaml", tagOps, tagOps+"    write: [raw]\n") },
		"sibling":     func(w *wiki) { w.write("tools/words.txt", "two\n") },
		"new file":    func(w *wiki) { w.write("tools/lib/.hidden", "") },
		"linked file": func(w *wiki) { w.write("lib/code.txt", "changed") },
		"executable": func(w *wiki) {
			program := w.read("tools/team.exe")
			w.remove("tools/team.exe")
			must(w.t, os.WriteFile(w.path("tools/team.exe"), []byte(program+"\n"), 0o755))
		},
	}, func(t *testing.T, change func(*wiki)) {
		w := withTeamPlugin(t, teamStage(tagOps), files{"raw/a.md": "# A\n", "lib/code.txt": ""})
		must(t, os.Symlink("../lib", w.path("tools/shared")))
		c := w.trust().connect()
		c.call("ingest_folder", args{})
		change(w)
		contains(t, c.refusal("ingest_folder", args{}), "changed since you trusted it")
		w.trust()
		c.call("ingest_folder", args{})
	})
}

func TestPluginAtTheTopStaysTrustedAsTheWikiGrows(t *testing.T) {
	t.Parallel()
	w := withTeamPlugin(t, strings.Replace(teamStage(tagOps), "tools/", "", 1), files{"raw/a.md": "# A\n"})
	w.rename("tools/team.exe", "team.exe")
	w.trust().ingest(0)
	w.writeAll(files{"raw/b.md": "# B\n", "README.md": "Ours\n"})
	w.ingest(0)
	w.write("data/__init__.py", "")
	w.run(1, "ingest")
}

func TestOneRunsTrustDoesNotReachALaterCommand(t *testing.T) {
	t.Parallel()
	w := withTeamPlugin(t, teamStage(tagOps), files{"raw/a.md": "# A\n"})
	c := w.connect("--trust")
	c.call("ingest_folder", args{})
	w.edit("okfwiki.yaml", "tag: ops", "tag: dev")
	c.call("ingest_folder", args{})
	contains(t, w.read("wiki/a.md"), "- dev")
	w.edit("okfwiki.yaml", "team.exe]", "team.exe, -v]")
	contains(t, c.refusal("ingest_folder", args{}), "may not run")
}

func TestWatchGoesOnOnceTrusted(t *testing.T) {
	t.Parallel()
	w := withTeamPlugin(t, teamStage(tagOps), files{"raw/a.md": "# A\n"})
	server, _ := w.serveHTTP("--watch", "--addr", "127.0.0.1:0")
	eventually(t, "it refuses", func() bool { return strings.Contains(server.stderr.String(), "may not run") })
	w.trust()
	eventually(t, "it ingests", func() bool { return w.holds("wiki/a.md", "ops") })
	w.write("okfwiki.yaml", "")
	eventually(t, "it drops the stage", func() bool { return !w.holds("wiki/a.md", "ops") })
}

func TestConfigurationMistakesAreReportedByLine(t *testing.T) {
	t.Parallel()
	each(t, map[string][2]string{
		"unknown option": {"    options:\n      tag: ops\n      inspekt: []\n", "okfwiki.yaml:9: the team stage refuses its options"},
		"wrong type":     {"    options:\n      inspect:\n        - a\n        - {}\n", "okfwiki.yaml:10:"},
		"concurrency":    {"    concurrency: many\n", "okfwiki.yaml:7: `concurrency`"},
		"both":           {"    use: widget\n", "okfwiki.yaml:6: an entry needs either"},
		"env value":      {"    env: [A=b]\n", "okfwiki.yaml:7:"},
		"outside file":   {"    files: { tag: ../secret }\n", "okfwiki.yaml:7:"},
		"missing file":   {"    files: { tag: tag.txt }\n", "tag.txt"},
		"no program":     {"  - command: [./gone]\n", "okfwiki.yaml:7: the gone stage cannot be used: there is no program"},
		"shell":          {"  - command: cat x | sort\n", "okfwiki.yaml:7: no shell"},
	}, func(t *testing.T, c [2]string) {
		stdout, _ := withTeamPlugin(t, teamStage(c[0]), nil).run(1, "check", "--trust")
		contains(t, stdout, c[1])
	})
}

func TestAttachToAPluginThatIsRunning(t *testing.T) {
	t.Parallel()
	w := withTeamPlugin(t, teamStage(tagOps), files{"raw/a.md": "# A\n"})
	command := exec.Command(w.path("tools/team.exe"))
	command.Env = append(command.Environ(), "OKFWIKI_DEBUG=1")
	plugin := w.launch(command)
	eventually(t, "it says how to attach", func() bool { return strings.HasSuffix(plugin.stdout.String(), "\n") })
	for range 2 {
		w.run(0, strings.Fields(plugin.stdout.String())[1:]...)
	}
	contains(t, w.read("wiki/a.md"), "- ops")
	w.run(2, "ingest", "--attach", "other=/nowhere")
}
