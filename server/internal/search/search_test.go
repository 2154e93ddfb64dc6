package search

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A shelf is an Index in memory.
type shelf struct {
	pages    []Page
	postings map[string][]Posting
}

func shelve(texts map[string]string) *shelf {
	s := &shelf{postings: map[string][]Posting{}}
	var analyzer Analyzer
	for i, id := range slices.Sorted(maps.Keys(texts)) {
		file := okf.Parse(texts[id])
		outline := okf.ParseOutline(file.Body, file.BodyLine)
		s.pages = append(s.pages, Page{file, id, okf.Title(file.Frontmatter, &outline, id+".md"), id})
		for level, terms := range analyzer.Terms(s.pages[i], outline.Headings) {
			for text := range strings.FieldsSeq(terms) {
				s.postings[text] = append(s.postings[text], Posting{int32(i), uint8(level)})
			}
		}
	}
	return s
}

func (s *shelf) Size() int                      { return len(s.pages) }
func (s *shelf) Postings(term string) []Posting { return s.postings[term] }
func (s *shelf) Count(term string) int          { return len(s.postings[term]) }

func (s *shelf) Vocabulary(prefix string) map[string]int {
	counts := map[string]int{}
	for text, postings := range s.postings {
		if strings.HasPrefix(text, prefix) {
			counts[text] = len(postings)
		}
	}
	return counts
}

func (s *shelf) search(text string) (ids []string, snippets []Snippet) {
	q := Parse(text)
	for hit := range Best(q.Match(s, nil)) {
		if page := s.pages[hit.Page]; q.Accepts(page) {
			ids, snippets = append(ids, page.ID), append(snippets, q.Snippet(hit, page))
		}
	}
	return ids, snippets
}

func TestWhatFindsWhat(t *testing.T) {
	for _, test := range []struct{ text, finds, misses string }{
		{"escalated", "escalating|ESCALATION|escalates", "elevated"},
		{"Café Straße Łódź", "cafe|cafe\u0301|strasse|lodz|ｃａｆｅ", ""},
		{"KubePodCrashLooping", "kubepodcrashlooping|crash loop|kube_pod_crash_looping", ""},
		{"max_retry_count getHTTPPort", "retry|maxRetryCount|http|port", ""},
		{"the on-call rota", `oncall|on call|"on call rota"`, `"rota on call"`},
		{"a failover", "fail over|fail-over", ""},
		{"GitHub Actions", `github|"github actions"`, `"actions github"`},
		{"written in C#", "c#|C#?", "c++|c"},
		{"written in C++17", "c++", "c#"},
		{"our CI/CD", `CI/CD|ci|"ci cd"`, ""},
		{"since v1.26.3, or go1.22", "1.26.3|v1.26.3|1.26|1.22|go1.22", "1.2|26|1.27"},
		{"数据库故障处理流程", `故障|库|数据库故障|"故障处理"`, `障故|"处理故障"`},
		{"用Kubernetes部署", "kubernetes|部署", ""},
		{"サーバーの障害 서버가 다운", "サーバー|ｻｰﾊﾞｰ|서버|\u1109\u1165\u1107\u1165", ""},
		{"Ёлка ΟΔΟΣ مُحَمَّد हिन्दी ภาษาไทย", "елка|οδός|محمد|हिन्दी|ไทย", ""},
		{"Ann’s O'Brien", "ann|ann's|o’brien", ""},
		{"[guide](https://example.org/hidden) https://status.test/secret", "guide|status", "example|hidden|secret"},
		{"[logo]: <data:image/png;base64,abc/payload+xyz>", "logo", "payload"},
		{"---\ningested: {v: abcdef}\ndescription: summary\n---\n", "summary", "abcdef"},
		{"to be or not to be", `to be|"not to be"`, `"be to"`},
		{"urgency", "urgncy|urgnecy|rgency|urgenccy|urge", `"urgncy"|urgncy2`},
	} {
		s := shelve(map[string]string{"x": test.text})
		for want, queries := range []string{test.misses, test.finds} {
			for query := range strings.FieldsFuncSeq(queries, func(r rune) bool { return r == '|' }) {
				if ids, _ := s.search(query); len(ids) != want {
					t.Errorf("%q in %q: %d hits, want %d", query, test.text, len(ids), want)
				}
			}
		}
	}
}

func TestRanking(t *testing.T) {
	s := shelve(map[string]string{
		"1": "# Notes\nWe spoke of rollback at last.",
		"2": "# Steps\n## Rollback\nWe spoke at last.",
		"3": "# Rollback drills\nRollback, rollback and rollback.",
		"4": "---\naliases: [Rollback]\n---\n# Undoing",
		"5": "# Rollback\nSee elsewhere.",
	})
	ids, _ := s.search("rollback")
	if diff := cmp.Diff([]string{"5", "4", "3", "2", "1"}, ids); diff != "" {
		t.Error(diff)
	}
}

func TestSnippets(t *testing.T) {
	filler := strings.Repeat("Nothing much is said here.\n", 50_000)
	for _, test := range []struct{ name, text, query, section, has string }{
		{"markup", "# A\nNo.\n## **B**\nSee the [pager](x.md) *rota*.", "pager", "B", "See the pager rota."},
		{"most words", "# A\nA pager.\n# B\nThe pager rota.", "pager rota", "B", "pager rota"},
		{"phrase", "# A\nA rota pager.\n# B\nThe pager rota.", `"pager rota"`, "B", "pager rota"},
		{"heading", "# A\nNo.\n\nPager\n-----\nIt rings.", "pager", "Pager", "It rings."},
		{"comment in code", "# A\n```sh\n# comment\npager --test\n```", "pager", "A", "pager --test"},
		{"finding", "---\nfindings: [{text: Pagers wake people}]\n---\nNo.", "pager", "frontmatter: findings", "Pagers wake people"},
		{"no query", "# A\n\nThe opening.", "", "A", "The opening."},
		{"end of a long page", filler + "# Z\nThe Café closed.", "cafe", "Z", "Café closed"},
		{"long line", strings.ReplaceAll(filler, "\n", " ") + "The pager rang.", "pager", "", "The pager rang."},
		{"long run", strings.Repeat("数据库", 500) + "故障" + strings.Repeat("流程", 500), "故障", "", "库故障流"},
	} {
		_, got := shelve(map[string]string{"x": test.text}).search(test.query)
		if len(got) != 1 || got[0].Section != test.section || !strings.Contains(got[0].Text, test.has) || len(got[0].Text) > snippetBytes+len("…") {
			t.Errorf("%s: got %.400q, want %q under %q", test.name, got, test.has, test.section)
		}
	}
}

func TestAPageOfEndlessTermsIsCutShort(t *testing.T) {
	var body strings.Builder
	for i := range maxPageTerms {
		body.WriteString(string([]rune{'一' + rune(i%1000), '一' + rune(i/1000)}))
	}
	count := 0
	new(Analyzer).weigh(Page{File: &okf.File{Body: body.String()}, Title: "Title"}, nil, func([]byte, float32) { count++ })
	if count != maxPageTerms+1 {
		t.Errorf("%d terms, want the limit and the title's one", count)
	}
}

// FuzzTerms checks that SQLite's tokenizer will take terms as they are.
func FuzzTerms(f *testing.F) {
	for _, seed := range []string{"# Hi\nfoo_bar C++ v1.2.3 a-'b", "故障ｶﾞ ⑴ ﷺ ำ \xff", "---\ntags: [a/b, /]\n---\n#x ](y ://z/"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for term, postings := range shelve(map[string]string{"x": strings.ToValidUTF8(text, "\uFFFD")}).postings {
			foreign := strings.ContainsFunc(term, func(r rune) bool {
				return r < utf8.RuneSelf && !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789"+Symbols, r)
			})
			if foreign || len(postings) != 1 || !utf8.ValidString(term) {
				t.Errorf("the term %q, %d times", term, len(postings))
			}
		}
	})
}

// FuzzQuery checks that any text is a query, and finds the page that it is the title of.
func FuzzQuery(f *testing.F) {
	for _, seed := range []string{`"unclosed`, `a "b c" “d”`, "NEAR(x) OR * ^", "故 \"障\"", "🎉", "\xff", strings.Repeat("w1 x-y \"z\" ", 40)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		valid := strings.ToValidUTF8(text, "\uFFFD")
		s := shelve(map[string]string{"other": "# x\n" + valid, "titled": okf.Render(okf.Fields{{Key: "title", Value: okf.Text(valid)}}, "")})
		_, snippets := s.search(text)
		for _, snippet := range snippets {
			if !utf8.ValidString(snippet.Text) || strings.Contains(snippet.Text, "\n") {
				t.Errorf("the snippet %q", snippet.Text)
			}
		}
		if title := s.pages[1].Title; !strings.ContainsAny(title, `"“”`) {
			if ids, _ := s.search(title); !slices.Contains(ids, "titled") {
				t.Errorf("the title %q found %q", title, ids)
			}
		}
	})
}

func BenchmarkTerms(b *testing.B) {
	var body strings.Builder
	for i := range 100 {
		fmt.Fprintf(&body, "The on-call engineer escalated alert%d after KubePodCrashLooping fired.\n", i)
	}
	page := Page{File: &okf.File{Body: body.String()}, Title: "Escalation"}
	var analyzer Analyzer
	b.SetBytes(int64(body.Len()))
	for b.Loop() {
		analyzer.Terms(page, nil)
	}
}
