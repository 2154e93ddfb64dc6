package server

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
)

// lessonPolicy gives a page an origin of its own, from which it can load its
// course's files and call nothing.
const lessonPolicy = "sandbox allow-scripts allow-popups; default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; " +
	"img-src 'self' data:; font-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

var lessonSecret = sync.OnceValue(rand.Text)

// lessonKey stands in for a token, since a sandboxed page sends no cookie. A page
// can read its own address, so a key opens one course only.
func (s *Server) lessonKey(project string) string {
	if !s.needsToken() {
		return "local"
	}
	mac := hmac.New(sha256.New, []byte(lessonSecret()))
	mac.Write([]byte(project))
	return hex.EncodeToString(mac.Sum(nil)[:16])
}

// lessonURLs returns the way to address a course's files, which on stdio have no address.
func (s *Server) lessonURLs(ctx context.Context, project string) func(name string) string {
	base, key := s.publicURL(ctx), s.lessonKey(project)
	return func(name string) string {
		if base == "" {
			return ""
		}
		return base + (&url.URL{Path: "/lessons/" + key + "/" + project + "/" + name}).EscapedPath()
	}
}

// serveLessons serves /lessons/KEY/PROJECT/PATH from the project's workspace.
func (s *Server) serveLessons(w http.ResponseWriter, r *http.Request) {
	key, rest, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/lessons/"), "/")
	project, name, _ := strings.Cut(rest, "/")
	if !s.offers("teach") || !hmac.Equal([]byte(key), []byte(s.lessonKey(project))) {
		http.Error(w, "Not found: this link is not valid, or is from before a restart. Ask for the list of lessons again.", http.StatusNotFound)
		return
	}
	content, mediaType, err := s.wiki.CourseAsset(project, name)
	if err != nil {
		http.Error(w, "Not found: the course has no such file.", http.StatusNotFound)
		return
	}
	header := w.Header()
	header.Set("Content-Type", mediaType+"; charset=utf-8")
	header.Set("Content-Security-Policy", lessonPolicy)
	header.Set("Cache-Control", "private, no-cache")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer") // the address holds the key
	_, _ = io.WriteString(w, content)            // the browser has gone
}
