package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

func TestSearchFindsWhatIsMeant(t *testing.T) {
	t.Parallel()
	c := newWiki(t, files{
		"wiki/chinese.md":   "# 手册\n\n数据库故障处理流程\n",
		"wiki/rota.md":      "# Rota\n\nAnn is on-call.\n\n## Nights\n\nWe escalated with urgency.\n",
		"wiki/lunch.md":     "# Lunch\n\nThe Café has a budget for each error.\n",
		"wiki/slo.md":       "# Objectives\n\nSpend the error budget.\n",
		"wiki/sharp.md":     "# Billing\n\nWritten in C#, shipped by CI/CD.\n",
		"wiki/plus.md":      "# Engine\n\nWritten in C++ with foo-bar v1.26.3 and maxRetries.\n",
		"wiki/plain.md":     "# Kernel\n\nWritten in C, version 1.2, 26 files.\n",
		"wiki/alert.md":     "# KubePodCrashLooping\n",
		"wiki/recorded.md":  "# Recorded\n",
		"wiki/ops/notes.md": "---\naliases: [Scratch pad]\n---\nSee [this](https://example.org/quokka).\n",
	}).connect()
	c.call("record_finding", args{"id": "recorded", "text": "An ocelot got in."})
	c.call("record_rule", args{"id": "recorded", "when": args{}, "outcomes": taughtRule.Outcomes, "note": "Blame the pangolin."})
	for query, id := range map[string]string{
		"故障": "chinese", "库": "chinese", "who is on call?": "rota", "escalating": "rota", "urgncy": "rota", "cafe": "lunch",
		`"error budget"`: "slo", "C#": "sharp", "CI/CD": "sharp", "c++": "plus", "foo-bar": "plus", "1.26": "plus", "max_retries": "plus",
		"crash loop": "alert", "ocelot": "recorded", "pangolin": "recorded", "scratch pad": "ops/notes", `"lunch`: "lunch",
		"when do we escalate to the zeppelin at night?": "rota",
	} {
		if got := c.search(query).ids(); len(got) == 0 || got[0] != id {
			t.Errorf("%s finds %v, want %s first", query, got, id)
		}
	}
	c.finds(`"error budget"`, "slo")
	c.finds("quokka")
	for _, query := range []string{`"unclosed`, `""`, "*", "a AND", "NOT", "NEAR(a b", "title:x", "^a", "-", "(", "'; --", `\`, "\x00", "🦭"} {
		c.search(query)
	}
	typo := c.call("search_wiki", args{"query": "urgncy"})
	contains(t, fmt.Sprint(decode[hits](t, typo).Notes), "urgncy", "urgency")
	contains(t, typo.text, "urgncy", "urgency", "rota", "Nights")
	section := decode[hits](t, typo).Results[0].Section
	contains(t, decode[node](t, c.call("read_node", args{"id": "rota", "section": section})).Body, "urgency")
	contains(t, c.refusal("search_wiki", args{"query": strings.Repeat("long ", 401)}), "query", "2000")
}

func TestSearchFiltersAndLists(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{
		"wiki/ops/a.md": "---\ntype: Runbook\ntags: [team/db]\nowner: \"[[Ann]]\"\n---\nwalrus\n",
		"wiki/ops2.md":  "---\nstatus: draft\nstale_after: 2020-01-01\npriority: 2\n---\nwalrus #team\n",
		"wiki/c.md":     "---\ngenerated: {by: bot}\nverified: {by: \"human:ann\", at: 2026-01-05T10:00:00Z}\n---\nwalrus\n",
	})
	for i, name := range []string{"c", "ops/a", "ops2"} {
		must(t, os.Chtimes(w.path("wiki/"+name+".md"), time.Time{}, time.Now().Add(-time.Duration(i+1)*time.Hour)))
	}
	for flags, want := range map[string][]string{
		"": {"c", "ops/a", "ops2"}, "--type runbook": {"ops/a"}, "--tag team": {"ops/a", "ops2"}, "--folder ops": {"ops/a"},
		"walrus --folder wiki/ops": {"ops/a"}, "--where owner=ann": {"ops/a"}, "--where status=stable": {"c", "ops/a"},
		"walrus --where stale=true": {"ops2"}, "--where verified=human-reviewed": {"c"}, "--where generated.by=bot": {"c"},
		"--tag team --where priority=2": {"ops2"},
	} {
		equal(t, "search "+flags, runJSON[hits](w, 0, strings.Fields("search "+flags)...).ids(), want)
	}
}

func TestSearchWaitsForTheIndexAndComesInPages(t *testing.T) {
	t.Parallel()
	const n = 400
	pages := files{}
	for i := range n {
		pages[fmt.Sprintf("wiki/%d.md", i)] = "A walrus.\n"
	}
	w := newWiki(t, pages)
	rival := w.start("search", "walrus", "--json") // builds the same index
	c := w.connect()
	seen := map[string]bool{}
	for cursor, more := "", true; more; more = cursor != "" {
		page := decode[hits](t, c.call("search_wiki", args{"query": "walrus", "limit": 50, "cursor": cursor}))
		equal(t, "the total", page.Total, n)
		for _, id := range page.ids() {
			seen[id] = true
		}
		cursor = page.NextCursor
	}
	equal(t, "distinct results", len(seen), n)
	equal(t, "the command's exit status", rival.wait(), 0)
	contains(t, rival.stdout.String(), fmt.Sprint(`"total":`, n))
}

func TestProcessesShareOneCache(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/b.md": "# B\n\n" + marker(0) + "\n"})
	clients := []*client{w.connect(), w.connectBy(routes["http newest"])}
	for i := 1; i <= 10; i++ {
		old, word := marker(i-1), marker(i)
		if text := "# B\n\n" + word + "\n"; i%3 == 0 {
			w.write("raw/b.md", text)
			w.ingest(0)
		} else {
			clients[i%2].call("ingest_document", args{"id": "b", "content": text})
		}
		equal(t, "the command's results", runJSON[hits](w, 0, "search", word).ids(), []string{"b"})
		for _, c := range clients {
			c.finds(word, "b")
			c.finds(old)
		}
	}
	equal(t, "databases in the cache", len(w.databases()), 1)
}

func (w *wiki) databases() (names []string) {
	for name, text := range w.home.texts(".") {
		if strings.HasPrefix(text, "SQLite format 3") {
			names = append(names, name)
		}
	}
	return names
}

func TestCacheIsDisposable(t *testing.T) {
	t.Parallel()
	each(t, map[string]func(*wiki, string){
		"deleted":   func(w *wiki, name string) { w.home.remove(name) },
		"cut short": func(w *wiki, name string) { w.home.write(name, w.home.read(name)[:5000]) },
		"overwritten": func(w *wiki, name string) {
			text := w.home.read(name)
			w.home.write(name, text[:len(text)/2]+strings.Repeat("x", len(text)/2))
		},
		"unwritable": func(w *wiki, name string) { w.home.root = w.home.path(name) },
	}, func(t *testing.T, damage func(*wiki, string)) {
		w := ingested(t, files{"raw/a.md": playbook})
		damage(w, w.databases()[0])
		equal(t, "results", runJSON[hits](w, 0, "search", "walrus").ids(), []string{"a"})
		equal(t, "the next ingest", w.ingest(0).tally(), counts{"unchanged": 1})
	})
}
