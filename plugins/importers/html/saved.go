package html

import (
	"cmp"
	"encoding/base64"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/mail"
	"net/textproto"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okfwiki/okfwiki/pipeline/charset"
	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// headBytes is how far into a page its declarations are looked for.
const headBytes = 64 << 10

// A savedPage is HTML, with what an MHTML file holds besides.
type savedPage struct {
	bytes             string
	charset, location string
	images            map[string]image // by address
}

type image struct {
	mediaType string
	data      []byte
}

// encoding returns the one that the page declares, if any.
func (p savedPage) encoding(configured charset.Encoding) charset.Encoding {
	name := strings.ToLower(cmp.Or(p.charset, declaredCharset(p.bytes[:min(len(p.bytes), headBytes)])))
	// A declaration that could be read as ASCII is wrong to say UTF-16.
	if declared, err := charset.Named(name); err == nil && name != "" && !strings.HasPrefix(name, "utf-16") && name != "unicode" {
		return declared
	}
	return configured
}

func declaredCharset(head string) string {
	if prolog, _, _ := strings.Cut(head, "?>"); strings.HasPrefix(prolog, "<?xml") && strings.Contains(prolog, "encoding") {
		return valueAfter(prolog, "encoding")
	}
	for tokens := html.NewTokenizer(strings.NewReader(head)); tokens.Next() != html.ErrorToken; {
		if token := tokens.Token(); token.DataAtom == atom.Meta {
			meta := &html.Node{Attr: token.Attr}
			if hasAttribute(meta, "charset") {
				return attribute(meta, "charset")
			} else if strings.EqualFold(attribute(meta, "http-equiv"), "content-type") {
				return valueAfter(strings.ToLower(attribute(meta, "content")), "charset")
			}
		}
	}
	return ""
}

func valueAfter(text, key string) string {
	_, value, _ := strings.Cut(text, key)
	value = strings.TrimLeft(value, `="' `)
	return value[:strings.IndexAny(value+";", `;"' `)]
}

// unpack reads MHTML, which is a mail message with the page as its first part.
func unpack(bytes string) (savedPage, error) {
	page := savedPage{images: map[string]image{}}
	message, err := mail.ReadMessage(strings.NewReader(strings.TrimLeft(bytes, "\uFEFF\r\n")))
	if err == nil {
		err = page.read(textproto.MIMEHeader(message.Header), message.Body, true)
	}
	if err != nil || page.bytes == "" {
		return page, okf.Diagnostic{Code: "damaged", Message: "it is not a web archive, or is cut short", Remedy: "save the page again"}
	}
	return page, nil
}

func (p *savedPage) read(header textproto.MIMEHeader, body io.Reader, isOutermost bool) error {
	mediaType, parameters, _ := mime.ParseMediaType(header.Get("Content-Type")) // a part of no known type is passed over
	for parts := multipart.NewReader(body, parameters["boundary"]); isOutermost && strings.HasPrefix(mediaType, "multipart/"); {
		part, err := parts.NextRawPart()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		} else if err := p.read(part.Header, part, false); err != nil {
			return err
		}
	}
	switch strings.ToLower(header.Get("Content-Transfer-Encoding")) {
	case "base64":
		body = base64.NewDecoder(base64.StdEncoding, body)
	case "quoted-printable":
		body = quotedprintable.NewReader(body)
	}
	data, err := io.ReadAll(body)
	if location := header.Get("Content-Location"); mediaType == "text/html" && p.bytes == "" {
		p.bytes, p.charset, p.location = string(data), parameters["charset"], location
	} else {
		p.images[location] = image{mediaType, data}
		p.images["cid:"+strings.Trim(header.Get("Content-Id"), "<>")] = image{mediaType, data}
	}
	return err
}
