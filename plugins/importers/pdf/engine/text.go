package engine

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/plugins/importers/pdf/layout"
)

// lineEndHyphen is what PDFium puts in place of a hyphen that ends a line.
const lineEndHyphen = 2

// A pen is how one text object is drawn.
type pen struct {
	layout.Style
	size, baseline float64
	turn           layout.Turn
	isSlanted      bool // at no right angle, as a watermark is
}

// A textReader gathers a page's characters into words.
type textReader struct {
	*Document
	text  handle
	links []link
	fonts map[handle]layout.Style

	words    []layout.Word
	unmapped []int // indexes of the words whose characters are bare codes
	// The word in hand.
	word               layout.Word
	letters            []rune
	isUnmapped, spaced bool
}

// readText makes four calls for each character, and the rest once for each text object.
func (d *Document) readText(page handle, links []link, p *Page) {
	r := textReader{Document: d, text: d.call("FPDFText_LoadPage", page), links: links, fonts: map[handle]layout.Style{}}
	unicodeOf, objectOf := d.function("FPDFText_GetUnicode"), d.function("FPDFText_GetTextObject")
	boxOf, isUnmapped := d.function("FPDFText_GetLooseCharBox"), d.function("FPDFText_HasUnicodeMapError")
	var current handle
	var drawn pen
	for i := range d.count("FPDFText_CountChars", r.text) {
		letter, object := rune(d.invoke(unicodeOf, r.text, i)), d.invoke(objectOf, r.text, i)
		if unicode.IsSpace(letter) || object == 0 {
			// The spaces that PDFium guesses between objects belong to none, and are left to the layout.
			r.endWord()
			r.spaced = r.spaced || object != 0
			continue
		}
		if object != current {
			r.endWord()
			current, drawn = object, r.penOf(object, i)
		}
		d.invoke(boxOf, r.text, i, d.scratch)
		if box := d.rectangle(); !drawn.isSlanted && box.Overlaps(p.Bounds) {
			r.add(letter, box, drawn, d.invoke(isUnmapped, r.text, i) == 1)
		}
	}
	r.endWord()
	d.call("FPDFText_ClosePage", r.text)
	p.Unmapped = r.dropUnmapped()
	p.Words = r.words
	for _, word := range r.words {
		if word.Text != layout.Unknown {
			p.Letters += len(word.Text)
		}
	}
}

func (r *textReader) add(letter rune, box layout.Box, drawn pen, isUnmapped bool) {
	if letter == lineEndHyphen && !isUnmapped {
		letter = '-'
	}
	isUnmapped = isUnmapped || letter < ' ' || letter >= 0xE000 && (letter == unicode.ReplacementChar || unicode.Is(unicode.Co, letter))
	url := ""
	if i := slices.IndexFunc(r.links, func(l link) bool { return l.Contains(box.Center()) }); i >= 0 {
		url = r.links[i].url
	}
	box = drawn.turn.Upright(box)
	if url != r.word.Link || isUnmapped != r.isUnmapped || box.Left-r.word.Right > drawn.size/2 {
		r.endWord()
	}
	if len(r.letters) == 0 {
		r.word = layout.Word{Style: drawn.Style, Left: box.Left, Right: box.Right, Baseline: drawn.baseline, Size: drawn.size, Turn: drawn.turn, Spaced: r.spaced}
		r.word.Link, r.isUnmapped, r.spaced = url, isUnmapped, false
	}
	r.word.Left, r.word.Right = min(r.word.Left, box.Left), max(r.word.Right, box.Right)
	if last := len(r.letters) - 1; last >= 0 && utf16.IsSurrogate(r.letters[last]) {
		r.letters[last] = utf16.DecodeRune(r.letters[last], letter)
	} else {
		r.letters = append(r.letters, letter)
	}
}

func (r *textReader) endWord() {
	if len(r.letters) == 0 {
		return
	}
	if r.isUnmapped {
		r.unmapped = append(r.unmapped, len(r.words))
	}
	r.word.Text, r.letters = string(r.letters), r.letters[:0]
	r.words = append(r.words, r.word)
}

// dropUnmapped puts one mark for each stretch of characters that have no Unicode, and counts them.
// It keeps them if their codes read as text, as those of TeX's bitmap fonts do.
func (r *textReader) dropUnmapped() (count int) {
	lower, vowels := 0, 0
	for _, i := range r.unmapped {
		for _, code := range r.words[i].Text {
			count++
			if 'a' <= code && code <= 'z' {
				lower++
			}
			if strings.ContainsRune("aeiou", code) {
				vowels++
			}
		}
	}
	if count >= 20 && 2*lower > count && 10*vowels > 3*lower {
		return 0
	}
	for n, i := range r.unmapped {
		word, isAlone := &r.words[i], n+1 == len(r.unmapped) || r.unmapped[n+1] > i+1
		if isAlone && utf8.RuneCountInString(word.Text) == 1 && i+1 < len(r.words) && r.words[i+1].Left-word.Right > word.Size/5 {
			count-- // a bullet or an icon
		}
		if word.Text = ""; isAlone {
			word.Text = layout.Unknown
		}
	}
	return count
}

func (r *textReader) penOf(object, character handle) pen {
	const fillAndStroke, maxSkew = 2, 0.1 // a way to fake bold; in right angles
	p := pen{Style: r.styleOf(r.call("FPDFTextObj_GetFont", object))}
	p.Bold = p.Bold || r.call("FPDFTextObj_GetTextRenderMode", object) == fillAndStroke

	r.call("FPDFTextObj_GetFontSize", object, r.scratch)
	size := r.float(0)
	r.call("FPDFText_GetMatrix", r.text, character, r.scratch)
	a, b, c, d := size*r.float(0), size*r.float(1), size*r.float(2), size*r.float(3)
	quarters := math.Atan2(b, a) / (math.Pi / 2)
	p.turn, p.isSlanted = layout.Turn(int(math.Round(quarters))&3), math.Abs(quarters-math.Round(quarters)) > maxSkew
	if p.size = finite(math.Abs(a*d-b*c) / math.Hypot(a, b)); p.size < 1.5 {
		p.size = 10 // a Type 3 font may hold its scale itself
	}

	r.call("FPDFText_GetCharOrigin", r.text, character, r.slot(0), r.slot(2))
	x, y := r.double(0), -r.double(2)
	p.baseline = p.turn.Upright(layout.Between(x, y, x, y)).Top
	return p
}

// styleOf goes mostly by the font's name. PDFium derives the weight from the width
// of stems, which many producers make up.
func (r *textReader) styleOf(font handle) layout.Style {
	const fixedPitch, italic, forceBold = 1 << 0, 1 << 6, 1 << 18
	style, known := r.fonts[font]
	if known {
		return style
	}
	name, flags := r.ascii("FPDFFont_GetBaseFontName", font), r.count("FPDFFont_GetFlags", font)
	name = strings.ToLower(name[strings.IndexByte(name, '+')+1:]) // past the tag of a subset
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
	}
	isAnonymous := name == "" || has("cidfont") || len(name) <= 3
	style = layout.Style{
		Bold:   flags&forceBold != 0 || has("bold", "black", "heavy", "demi", "-medi", "-bd", "cmbx", "cmb10", "sfbx") && !has("-medium") || isAnonymous && r.count("FPDFFont_GetWeight", font) >= 600,
		Italic: has("ital", "obli", "-it", "cmti", "cmsl", "sfti") || flags&italic != 0 && !has("cm", "math"),
		Mono:   flags&fixedPitch != 0 || has("mono", "courier", "consol", "menlo", "monaco", "nimbusmon", "cmtt", "sftt", "code") && !has("monotype", "unicode"),
	}
	r.fonts[font] = style
	return style
}
