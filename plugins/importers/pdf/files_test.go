package pdf

import (
	"crypto/md5"
	"crypto/rc4"
	"fmt"
	"strings"
)

// A file is a PDF being written. Objects 1 and 2 are its catalog and its tree of pages.
type file struct {
	objects          []string
	pages            []string
	catalog, trailer string
	// resources are those of every page, beside the fonts R, B and M.
	fonts, images string
	key           []byte // if it is encrypted
}

func (f *file) add(object string) string {
	f.objects = append(f.objects, object)
	return fmt.Sprintf("%d 0 R", len(f.objects)+2)
}

func (f *file) stream(entries, data string) string {
	if f.key != nil {
		key := md5.Sum(append(f.key[:5:5], byte(len(f.objects)+3), 0, 0, 0, 0))
		data = encipher(key[:10], data)
	}
	return f.add(fmt.Sprintf("<<%s /Length %d>>\nstream\n%s\nendstream", entries, len(data), data))
}

func (f *file) page(entries, content string) *file { return f.pageOf(entries, f.stream("", content)) }

func (f *file) pageOf(entries, stream string) *file {
	f.pages = append(f.pages, f.add(fmt.Sprintf("<</Type/Page /Parent 2 0 R /Contents %s %s>>", stream, entries)))
	return f
}

func (f *file) String() string {
	font := func(name string) string {
		return "<</Type/Font /Subtype/Type1 /Encoding/WinAnsiEncoding /BaseFont/" + name + ">>"
	}
	objects := append([]string{
		"<</Type/Catalog /Pages 2 0 R " + f.catalog + ">>",
		fmt.Sprintf("<</Type/Pages /MediaBox[0 0 600 800] /Count %d /Kids[%s] /Resources<</Font<</R%s /B%s /M%s %s>> /XObject<<%s>>>>>>",
			len(f.pages), strings.Join(f.pages, " "), font("Helvetica"), font("Helvetica-Bold"), font("Courier"), f.fonts, f.images),
	}, f.objects...)
	var body, index strings.Builder
	body.WriteString("%PDF-1.4\n")
	for i, object := range objects {
		fmt.Fprintf(&index, "%010d 00000 n \n", body.Len())
		fmt.Fprintf(&body, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Sprintf("%sxref\n0 %d\n0000000000 65535 f \n%strailer\n<</Size %[2]d /Root 1 0 R %[4]s>>\nstartxref\n%d\n%%%%EOF\n",
		&body, len(objects)+1, &index, f.trailer, body.Len())
}

// encrypted starts a file with the standard security handler, at revision 2, that permits nothing.
func encrypted(userPassword string) *file {
	const padding = "\x28\xBF\x4E\x5E\x4E\x75\x8A\x41\x64\x00\x4E\x56\xFF\xFA\x01\x08\x2E\x2E\x00\xB6\xD0\x68\x3E\x80\x2F\x0C\xA9\xFE\x64\x53\x69\x7A"
	owner := strings.Repeat("o", 32)
	key := md5.Sum([]byte((userPassword + padding)[:32] + owner + "\xC0\xFF\xFF\xFF" + "id"))
	f := &file{key: key[:5]}
	f.trailer = "/ID[(id)(id)] /Encrypt " + f.add(fmt.Sprintf("<</Filter/Standard /V 1 /R 2 /P -64 /O(%s) /U<%x>>>", owner, encipher(f.key, padding)))
	return f
}

func encipher(key []byte, text string) string {
	cipher, _ := rc4.NewCipher(key)
	data := []byte(text)
	cipher.XORKeyStream(data, data)
	return string(data)
}

func text(font string, size, x, y int, words string) string {
	return fmt.Sprintf("BT /%s %d Tf %d %d Td (%s) Tj ET\n", font, size, x, y, words)
}

func plain(words string) string { return text("R", 10, 50, 600, words) }

// book has a heading and 40 lines on each page.
func book(pages int) string {
	f := &file{}
	for page := range pages {
		content := text("B", 14, 50, 680, fmt.Sprintf("Section %d", page))
		for line := range 40 {
			content += text("R", 10, 50, 660-12*line, "every incident has one owner who stays with it until the review has been written and read by the whole team")
		}
		f.page("", content)
	}
	return f.String()
}
