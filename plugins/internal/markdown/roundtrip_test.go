package markdown

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	goldmark "github.com/yuin/goldmark/v2/renderer/html"
	"golang.org/x/net/html"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

var (
	reader   = okf.NewParser(parser.WithExtensions(extension.NewStrikethroughParser(), extension.NewTaskListItemParser()))
	renderer = goldmark.New(goldmark.WithUnsafe(), goldmark.WithExtensions(
		extension.NewTableHTMLRenderer(), extension.NewFootnoteHTMLRenderer(), extension.NewStrikethroughHTMLRenderer()))
)

// A letter is a character that is not a space, as it is shown.
type letter struct {
	char   rune
	style  Style
	linked bool
}

// shown renders markdown, and returns its letters and the blocks that hold them.
func shown(t *testing.T, markdown string) (letters []letter, blocks string) {
	t.Helper()
	var page bytes.Buffer
	body := []byte(okf.Parse(markdown).Body)
	if err := renderer.Render(&page, body, reader.Parse(body)); err != nil {
		t.Fatal(err)
	}
	styles := map[string]Style{"strong": Bold, "em": Italic, "del": Strike, "code": Code}
	var now letter
	for tokens := html.NewTokenizer(&page); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); {
		case token.Type == html.TextToken:
			letters = appendLetters(letters, token.Data, now)
		case styles[token.Data] != 0:
			now.style ^= styles[token.Data]
		case token.Data == "a":
			now.linked = token.Type == html.StartTagToken
		case token.Data == "img":
			letters = append(letters, letter{char: '▣', linked: now.linked})
		case token.Type == html.StartTagToken && token.Data != "br":
			blocks += token.Data + " "
		}
	}
	return letters, blocks
}

func appendLetters(letters []letter, text string, like letter) []letter {
	for _, like.char = range text {
		if !unicode.IsSpace(like.char) {
			letters = append(letters, like)
		}
	}
	return letters
}

func randomRuns(random *rand.Rand) (runs []Run, want []letter) {
	pieces := strings.Split("a,b c,é,规,。,€, , ,  ,    ,\t,\n,\n,\u00a0,#,##,1.,2),-,---,+,+++,=,*,**,_,__,~,~~,`,```,[,],[[,]],(,),[^1],[x],[ ],!,!!!,^,<,>,<b>,<!--,<a@b.c>,&,&amp;,&#35;,;,|,\\,:,\",@", ",")
	for range 1 + random.IntN(4) {
		var run Run
		for range 1 + random.IntN(4) {
			run.Text += pieces[random.IntN(len(pieces))]
		}
		if random.IntN(2) == 0 {
			run.Style = Style(random.IntN(16))
		}
		if random.IntN(5) == 0 {
			run.Link = "https://example.com/a b(|&amp;"
		}
		if random.IntN(12) == 0 {
			run.Image, want = "a.png", append(want, letter{char: '▣', linked: run.Link != ""})
		} else {
			want = appendLetters(want, run.Text, letter{style: run.Style, linked: run.Link != ""})
		}
		runs = append(runs, run)
	}
	return runs, want
}

func TestWhatIsWrittenIsWhatIsShown(t *testing.T) {
	places := []struct {
		blocks string
		write  func(*Writer, []Run)
	}{
		{"p ", func(w *Writer, runs []Run) { w.Paragraph(runs...) }},
		{"h2 ", func(w *Writer, runs []Run) { w.Heading(2, runs...) }},
		{"blockquote p ", func(w *Writer, runs []Run) { w.Quote(runs...) }},
		{"ul li ", func(w *Writer, runs []Run) { w.Item(0, Bullet, runs...) }},
		{"table thead tr th th ", func(w *Writer, runs []Run) { w.Table(2); w.Row(runs) }},
	}
	random, failures := rand.New(rand.NewPCG(1, 2)), 0
	for i := 0; i < 30_000 && failures < 10; i++ {
		runs, want := randomRuns(random)
		if len(want) == 0 || labelLength(runs) > 0 {
			continue
		}
		var w Writer
		place := places[i%len(places)]
		place.write(&w, runs)
		if got, blocks := shown(t, w.String()); blocks != place.blocks || !slices.Equal(got, want) {
			failures++
			t.Errorf("%+v\nwas written %q\nand shown in %s as %v", runs, w.String(), blocks, got)
		}
	}
}
