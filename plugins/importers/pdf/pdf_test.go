package pdf

import (
	"bytes"
	"compress/zlib"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/pipeline/stagetest"
)

func run(t testing.TB, content string) stage.Import {
	t.Helper()
	return stagetest.StartImporter(t, Importer(), "").Run(t, "raw/a.PDF", content)
}

func TestText(t *testing.T) {
	form := &file{}
	field := form.add("<</Type/Annot /Subtype/Widget /FT/Tx /T(f1) /V(Platform) /Rect[86 596 200 610]>>")
	secret := form.add("<</Type/Annot /Subtype/Widget /FT/Tx /Ff 8192 /T(pin) /V(1234) /Rect[86 496 200 510]>>")
	form.catalog = "/AcroForm<</Fields[" + field + " " + secret + "]>>"
	form.page("/Annots["+field+" "+secret+" <</Subtype/Text /T(Ops) /Contents(Check this) /Rect[0 0 9 9]>>]", plain("Owner:"))

	marked := (&file{}).page("", plain("Scope")+text("R", 10, 50, 570, "Teams")+text("R", 10, 50, 540, "All."))
	marked.catalog = "/Outlines<</First " + marked.add("<</Title(Scope) /Dest["+marked.pages[0]+"/Fit] /Next 5 0 R>>") + ">>" // its own sibling

	for name, test := range map[string]struct {
		file *file
		want string
	}{
		"styles": {
			(&file{}).page("", text("B", 20, 50, 650, "Handbook")+`BT /R 10 Tf 50 600 Td (\225 ) Tj /B 10 Tf (Tone) Tj /R 10 Tf (: Calm / Urgent) Tj ET `+text("M", 10, 50, 560, "make all")),
			"# Handbook\n\n- **Tone**: Calm / Urgent\n\n```\nmake all\n```\n",
		},
		"words that only gaps part": {(&file{}).page("", "BT /R 10 Tf 50 600 Td [(W)80(ords)-300(are)-450(apart)] TJ ET"), "Words are apart\n"},
		"a hyphen": {
			(&file{}).page("", plain("The engineer on duty has all of the responsi-")+text("R", 10, 50, 588, "bility.")),
			"The engineer on duty has all of the responsibility.\n",
		},
		"a link": {
			(&file{}).page("/Annots[<</Subtype/Link /Rect[69 596 120 610] /A<</S/URI /URI(https://example.com/)>>>>]", plain("See this")),
			"See [this](https://example.com/)\n",
		},
		"a rotated page": {
			(&file{}).page("/Rotate 90", "0 1 -1 0 700 0 cm "+plain("First line.")+text("R", 10, 50, 570, "Second line.")),
			"First line.\n\nSecond line.\n",
		},
		"a fake bold and a watermark": {
			(&file{}).page("", plain("Once only")+"1 0 0 1 .4 0 cm "+plain("Once only")+".7 .7 -.7 .7 0 0 cm "+text("R", 60, 300, 0, "DRAFT")),
			"Once only\n",
		},
		"fields and comments":     {form, "Owner: Platform\n\n> Comment by Ops: Check this\n"},
		"bookmarks in a cycle":    {marked, "# Scope\n\nTeams\n\nAll.\n"},
		"an owner password alone": {encrypted("").page("", plain("Open")), "Open\n"},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(stage.Import{Documents: []stage.ImportedDocument{{Markdown: test.want}}}, run(t, test.file.String())); diff != "" {
				t.Error(diff)
			}
		})
	}
}

// withImages has a red image that is half transparent, a JPEG, a logo and an icon.
func withImages(t *testing.T) (f *file, photo []byte) {
	var encoded bytes.Buffer
	if err := jpeg.Encode(&encoded, image.NewGray(image.Rect(0, 0, 32, 32)), nil); err != nil {
		t.Fatal(err)
	}
	const square = "/Subtype/Image /Width 32 /Height 32 /BitsPerComponent 8 /ColorSpace/Device"
	f = &file{}
	mask := f.stream(square+"Gray", strings.Repeat("\xff", 512)+strings.Repeat("\x00", 512))
	f.images = "/Red " + f.stream(square+"RGB /SMask "+mask, strings.Repeat("\xff\x00\x00", 1024)) +
		"/Photo " + f.stream(square+"Gray /Filter/DCTDecode", encoded.String()) +
		"/Logo " + f.stream(square+"Gray", strings.Repeat("l", 1024)) + "/Icon " + f.stream(square+"Gray", strings.Repeat("i", 1024))
	return f, encoded.Bytes()
}

func draw(name string, side, y int) string {
	return fmt.Sprintf("q %d 0 0 %[1]d 0 %d cm /%s Do Q\n", side, y, name)
}

func TestImages(t *testing.T) {
	f, photo := withImages(t)
	logo := draw("Logo", 40, 750)
	f.page("", logo+plain("Above.")+draw("Red", 100, 450)+text("R", 10, 50, 400, "Below.")+draw("Icon", 10, 300))
	f.page("", logo+plain("Photo.")+draw("Photo", 100, 450)).page("", logo+draw("Icon", 800, 0))
	got := run(t, f.String())
	if diff := cmp.Diff("Above.\n\n![](image-1.png)\n\nBelow.\n\nPhoto.\n\n![](image-2.jpg)\n", got.Documents[0].Markdown); diff != "" {
		t.Fatal(diff)
	}
	red, err := png.Decode(bytes.NewReader(got.Assets[0].Data))
	if err != nil {
		t.Fatal(err)
	}
	if _, _, _, alpha := red.At(5, 28).RGBA(); red.At(5, 5) != (color.NRGBA{R: 255, A: 255}) || alpha != 0 {
		t.Errorf("the PNG has %v above %v", red.At(5, 5), red.At(5, 28))
	}
	if !bytes.Equal(got.Assets[1].Data, photo) {
		t.Error("the JPEG was changed")
	}
	if d := got.Diagnostics; len(d) != 1 || d[0].Code != "no-text" || !strings.HasSuffix(d[0].Message, "page 3") {
		t.Errorf("the scanned page gave %v", d)
	}
}

// bomb is a small file whose page unpacks to more than PDFium's memory.
func bomb() string {
	var packed bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&packed, zlib.BestSpeed)
	_, _ = packer.Write(bytes.Repeat([]byte(" "), 16<<20))
	_ = packer.Close()
	f := &file{}
	var parts []string
	for range 40 {
		parts = append(parts, f.stream("/Filter/FlateDecode", packed.String()))
	}
	return f.pageOf("", "["+strings.Join(parts, " ")+"]").String()
}

func TestFailuresLeaveTheNextFileUnharmed(t *testing.T) {
	scan, _ := withImages(t)
	glyphs := &file{fonts: "/G<</Type/Font /Subtype/Type0 /Encoding/Identity-H /BaseFont/G /DescendantFonts[<</Type/Font /Subtype/CIDFontType2 /BaseFont/G>>]>>"}
	long := &file{}
	for content := long.stream("", plain("Page")); len(long.pages) <= maxPages; {
		long.pageOf("", content)
	}
	good := book(3)
	importer := stagetest.StartImporter(t, Importer(), "")
	for name, test := range map[string]struct{ content, code string }{
		"a scan":     {scan.page("", draw("Photo", 800, 0)).String(), "no-text"},
		"blank":      {(&file{}).page("", "").String(), "no-text"},
		"a password": {encrypted("secret").page("", plain("Shut")).String(), "encrypted"},
		"empty":      {"", "damaged"},
		"no PDF":     {"<html>Sign in</html>", "damaged"},
		"cut short":  {good[:len(good)/2], "damaged"},
		"no Unicode": {glyphs.page("", "BT /G 10 Tf 50 600 Td <002b0048004f004f0052> Tj ET").String(), "unmapped-text"},
		"many pages": {long.String(), "too-large"},
		"a bomb":     {bomb(), "too-large"},
	} {
		t.Run(name, func(t *testing.T) {
			var got okf.Diagnostic
			if _, err := importer.Try("a.pdf", test.content); !errors.As(err, &got) || got.Code != test.code || got.Remedy == "" {
				t.Errorf("got %#v, want %s with a remedy", err, test.code)
			}
			importer.Run(t, "good.pdf", good)
		})
	}
}

func TestPagesOfALargeFileStayInOrder(t *testing.T) {
	const pages = 3 * pagesPerReader
	rest := run(t, book(pages)).Documents[0].Markdown
	for page := range pages {
		var found bool
		if _, rest, found = strings.Cut(rest, fmt.Sprintf("## Section %d\n", page)); !found {
			t.Fatalf("section %d is missing or out of order", page)
		}
	}
}

// A cancelling reader ends its context once the import is under way.
type cancelling struct {
	*strings.Reader
	cancel func()
}

func (c cancelling) Read(p []byte) (int, error) {
	c.cancel()
	return c.Reader.Read(p)
}

func TestCancellation(t *testing.T) {
	logic, err := Importer().New(stage.NoOptions{})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := logic(ctx, &stage.Source{Content: cancelling{strings.NewReader(book(2)), cancel}}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestNamePages(t *testing.T) {
	if got := namePages([]int{0, 1, 2, 6}); got != "pages 1-3, 7" {
		t.Errorf("got %q", got)
	}
}

func BenchmarkBook(b *testing.B) {
	run(b, book(1))
	for _, pages := range []int{300, 3000} {
		b.Run(fmt.Sprint(pages), func(b *testing.B) {
			for content := book(pages); b.Loop(); {
				run(b, content)
			}
		})
	}
}
