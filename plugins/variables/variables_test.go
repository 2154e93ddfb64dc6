package variables

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stagetest"
)

// describe returns "name=A|B" for each variable.
func describe(result stagetest.Result) string {
	var parts []string
	for _, v := range result.Patch.Set.Variables() {
		parts = append(parts, v.Name+"="+strings.Join(v.Options, "|"))
	}
	return strings.Join(parts, " ")
}

func TestBulletForms(t *testing.T) {
	s := stagetest.Start(t, Stage(), "")
	for _, tt := range [][2]string{
		{"- **Name**: A / B / C", "name=A|B|C"},
		{"- **Size[^1]**[^2]: Small[^comment-1] / Large[^3]", "size=Small|Large"},
		{"- **Task Complexity**: Low / Medium / High", "task_complexity=Low|Medium|High"},
		{"* **Status:** [Draft / Under Review / Approved]", "status=Draft|Under Review|Approved"},
		{"- **Größe**: Klein / Groß", "größe=Klein|Groß"},
		{"- **规模**: 小 / 中 / 大", "规模=小|中|大"},
		{"- **规模**：小／中／超大规模。", "规模=小|中|超大规模"},
		{"- **规模：** 小/中/大", "规模=小|中|大"},
		{"- **Размер команды**: малая / большая", "размер_команды=малая|большая"},
		{"- **आकार**: छोटा / बड़ा", "आकार=छोटा|बड़ा"},
		{"- **Taille**\u00a0: Petite\u00a0/\u00a0Grande", "taille=Petite|Grande"},
		{"1. __Risk__: Low / High", "risk=Low|High"},
		{"- Inputs\n  + **Risk**: Low /\n    High", "risk=Low|High"},
		{"- **Risk** — Low / High", "risk=Low|High"},
		{"- **Size** (people): Few / Many", "size=Few|Many"},
		{"- **Budget ($, per year)**: Tight / Ample", "budget_per_year=Tight|Ample"},
		{"- **Customer facing?** Yes / No", "customer_facing=Yes|No"},
		{"- **Owner**: Platform / Product / Security", "owner=Platform|Product|Security"},
		{"- **Data source**: Logs / Traces", "data_source=Logs|Traces"},
		{"- **Launch date**: Q1 / Q2 / Q3", "launch_date=Q1|Q2|Q3"},
		{"- **Team members**: 1-5 / 6-20", "team_members=1-5|6-20"},
		{"- **Docs**: None / Partial / Full", "docs=None|Partial|Full"},
		{"- **Group by**: Team / Region", "group_by=Team|Region"},

		{"- **Docs**: Handbook / Onboarding / Laptops", ""},
		{"- **Path**: Settings / Account / Security", ""},
		{"- **Note**: Staging / Production", ""},
		{"- **Example**: Apples / Pears", ""},
		{"- **Authors**: Ada / Grace / Edsger", ""},
		{"- **Reviewed by**: Ada Lovelace / Alan Turing", ""},
		{"- **Formula**: Gain / Cost", ""},
		{"- **Restart** Alpha / Beta", ""},
		{"- **2024**: Spring / Autumn", ""},
		{"- Risk: Low / High", ""},
		{"```\n- **Risk**: Low / High\n```", ""},
		{"## Outcomes\n- **Risk**: Low / High", ""},
		{"---\nvariables: {size: [S, L]}\n---\n- **Risk**: Low / High", ""},
		{"---\nvariables:\n---\n- **Risk**: Low / High", "risk=Low|High"},
		{"# Metrics playbook\n- **Risk**: Low / High", "risk=Low|High"},
		{"# KPIs\n## Variables\n- **Risk**: Low / High", "risk=Low|High"},
	} {
		if got := describe(s.Run(t, tt[0])); got != tt[1] {
			t.Errorf("%q gives %q, want %q", tt[0], got, tt[1])
		}
	}
}

func TestOptions(t *testing.T) {
	s := stagetest.Start(t, Stage(), "")
	for _, tt := range [][2]string{
		{"[Protagonist / Antagonist / Ally / etc.]", "Protagonist|Antagonist|Ally"},
		{"[Core / Extended / Flavor — how important is this?]", "Core|Extended|Flavor"},
		{"1-5 / 6-20 / 21+", "1-5|6-20|21+"},
		{"1 - 5 / 6 - 20 / 21 - 50", "1 - 5|6 - 20|21 - 50"},
		{"<10 / 10–50 / >50", "<10|10–50|>50"},
		{"< 1 hour / 1 day / > 1 week", "< 1 hour|1 day|> 1 week"},
		{"$1M / $5M", "$1M|$5M"},
		{"$1,000 / $10,000", "$1,000|$10,000"},
		{"0.5 / 1.0", "0.5|1.0"},
		{"010 / 020 / 030", "010|020|030"},
		{"1 / 10 / 1000", "1|10|1000"},
		{"-5% / 0% / +5%", "-5%|0%|+5%"},
		{"30 days / 90 days / Never", "30 days|90 days|Never"},
		{"1 year / Forever", "1 year|Forever"},
		{"Under 10 people / 10 to 50 / More than 50", "Under 10 people|10 to 50|More than 50"},
		{"Business hours / 24/7", "Business hours|24/7"},
		{"24/7 / Business hours only", "24/7|Business hours only"},
		{"Yes / No", "Yes|No"},
		{"Yes / No / N/A", "Yes|No|N/A"},
		{"CI/CD / Manual", "CI/CD|Manual"},
		{"C++ / C# / .NET / Node.js", "C++|C#|.NET|Node.js"},
		{"U.S. / E.U.", "U.S.|E.U."},
		{"iOS / Android", "iOS|Android"},
		{"Low / Medium / High.", "Low|Medium|High"},
		{"Low / medium / very high", "Low|medium|very high"},
		{"Very low / low / high", "Very low|low|high"},
		{"Low / High (drives the read / write mix)", "Low|High"},
		{"Low / High *(pick one)*", "Low|High"},
		{"Low / High - see [the guide](https://example.org/a)", "Low|High"},
		{"Low / High. Ask the team first.", "Low|High"},
		{"Low / High, depending on traffic", "Low|High"},
		{"Low / Medium / High, as judged by the on-call engineer", "Low|Medium|High"},
		{"Low / Medium / High: how likely a breach is", "Low|Medium|High"},
		{"30 days / forever", "30 days|forever"},
		{"[Low / High] (pick one)", "Low|High"},
		{"Low (default) / High", "Low|High"},
		{"Small (1-5) / Large (6+)", "Small (1-5)|Large (6+)"},
		{"Red / Green / Blue, etc.", "Red|Green|Blue"},
		{"Red / Green / ...", "Red|Green"},
		{"one of: Red / Green / Blue", "Red|Green|Blue"},
		{"`low` / `very_high`", "low|very_high"},
		{"`low`/`high`", "low|high"},
		{"`Low / High`", "Low|High"},
		{"**Low** / *High*", "Low|High"},
		{"_Low / High_", "Low|High"},
		{`"Low" / “High” / 'Top'`, "Low|High|Top"},
		{"[Low] / [High]", "Low|High"},
		{"{Low / High}", "Low|High"},
		{`\[Low / High\]`, "Low|High"},
		{"🟢 / 🟡 / 🔴", "🟢|🟡|🔴"},
		{"R&D / Sales", "R&D|Sales"},
		{"Open source / Proprietary", "Open source|Proprietary"},
		{"in house / fully managed", "in house|fully managed"},
		{"Must have / Should have / Nice to have", "Must have|Should have|Nice to have"},
		{"Build / Buy / Partner with vendor", "Build|Buy|Partner with vendor"},
		{"Human in the loop / Fully autonomous", "Human in the loop|Fully autonomous"},
		{"Weekly / Follow the sun", "Weekly|Follow the sun"},
		{"Low/Medium/High", "Low|Medium|High"},
		{"dev/staging/prod", "dev|staging|prod"},
		{"AWS/Azure/GCP", "AWS|Azure|GCP"},
		{"S/M/L", "S|M|L"},
		{"10%/25%/50%", "10%|25%|50%"},
		{"Yes/No", "Yes|No"},
	} {
		if got := describe(s.Run(t, "- **V**: "+tt[0])); got != "v="+tt[1] {
			t.Errorf("%q gives %q, want %q", tt[0], got, tt[1])
		}
	}
}

func TestNotOptions(t *testing.T) {
	s := stagetest.Start(t, Stage(), "")
	for _, value := range []string{
		"https://example.org/a/b", "example.org/a/b", "src/main/java", "/usr/local/bin", "`Apps/Mail/Inbox`", "src/ tests/",
		"README.md / LICENSE", "[Slides](a.pdf) / [Video](b.mp4)", "[[Alpha]] / [[Beta]]", "[Low / High](scale.md)",
		"@ada / @alan", "#ops / #dev", "`-v` / `--verbose`", "`Ctrl+C` / `Cmd+C`", "`open()` / `close()`",
		"10/24/18", "10 / 24 / 2018", "DD/MM/YYYY", "1/Jan/2020", "Jan/05/2020", "10.0.0.0/16",
		"2 MB/s", "2 MB / s", "$5 / user / month", "$20 / Month", "100 requests / second", "8 / 10", "4.5 / 5", "24 / 7", "50 / 50", "42 / 45",
		"N/A", "and/or", "TCP/IP", "CI/CD", "Europe/Berlin", "[City/Region/Country]", "Low /", "/ High", "Low / / High", "Low / etc.",
		"Write tests for modules / resources so that each behaves as expected",
		"set `privateDNSZone` / `--private-dns-zone`",
		"Use tabs / spaces", "Supports Linux / Windows", "Runs on Linux / macOS / Windows", "Linux / macOS are supported",
		"Read / write access", "read / write access", "Create / update / delete records in bulk", "via email / chat",
		"Slow builds / flaky tests", "Handles login / logout / signup", "Ping the lead (chat / phone)",
		"Logs, metrics / traces", "Start/stop/restart the service", "Available in English / French",
		"Pros / cons. Weigh them with care.", "Retry / backoff - keeps the queue moving",
		"系统支持读 / 写分离，并自动切换", "Wir schreiben Tests für Module / Ressourcen",
	} {
		if got := describe(s.Run(t, "- **V**: "+value)); got != "" {
			t.Errorf("%q gives %q, want none", value, got)
		}
	}
}

func TestRepeatedName(t *testing.T) {
	result := stagetest.Start(t, Stage(), "").Run(t,
		"- **Risk**: Low / High\n- **risk**: Low / High\n- **Size**: S / L\n- **Risk**: Some / None\n")
	if got, want := describe(result), "risk=Low|High size=S|L"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if diff := cmp.Diff([]string{"note repeated-variables:4"}, result.Reported()); diff != "" {
		t.Error(diff)
	}
}

func TestLimit(t *testing.T) {
	var text strings.Builder
	for i := range 2 * maxVariables {
		fmt.Fprintf(&text, "- **Dial %d**: Low / High\n", i)
	}
	result := stagetest.Start(t, Stage(), "").Run(t, text.String())
	if got := len(result.Patch.Set.Variables()); got != maxVariables {
		t.Errorf("got %d variables, want %d", got, maxVariables)
	}
	if diff := cmp.Diff([]string{"note too-many-variables:51"}, result.Reported()); diff != "" {
		t.Error(diff)
	}
}

func TestDecorationDoesNotChangeOptions(t *testing.T) {
	s := stagetest.Start(t, Stage(), "")
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	pool := []string{"Low", "Very High", "N/A", "Größer", "大", "Self-hosted", "P1"}
	for range 500 {
		random.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
		options := pool[:2+random.IntN(4)]
		mark := pick("", "`", "**", `"`)
		list := mark + strings.Join(options, mark+pick(" / ", "\u00a0/ ", "／")+mark) + mark
		line := pick("- **V**: ", "* **V:** ", "1. **V**：") + fmt.Sprintf(pick("%s", "[%s]"), list) + pick("", ".", " (pick one)", " — ask first")
		if got, want := describe(s.Run(t, line)), "v="+strings.Join(options, "|"); got != want {
			t.Fatalf("%q gives %q, want %q", line, got, want)
		}
	}
}

func FuzzVariable(f *testing.F) {
	for _, seed := range []string{": [A / B (c) / etc.] — d", "：小／大", ": `a`/`b`/**c**", "(x): <1 - 2 / U.S. / $3>"} {
		f.Add("Size", seed)
	}
	f.Fuzz(func(t *testing.T, name, rest string) {
		field, ok := variable(okf.Bullet{Label: name, Rest: rest})
		if !ok {
			return
		}
		options := field.Value.Strings()
		distinct := slices.Compact(slices.Sorted(slices.Values(options)))
		if field.Key == "" || len(distinct) < 2 || len(distinct) > maxOptions || len(distinct) != len(field.Value.Items) {
			t.Errorf("got %q: %q", field.Key, options)
		}
		if utf8.ValidString(rest) && !utf8.ValidString(strings.Join(options, " ")) {
			t.Errorf("a character was cut in %q", options)
		}
	})
}
