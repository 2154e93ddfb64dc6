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
	"slices"
	"strings"
	"sync"

	"github.com/okfwiki/okfwiki/server/tokens"
)

// lessonPolicy gives a page an origin of its own, from which it can load its
// course's files and call nothing.
const lessonPolicy = "sandbox allow-scripts allow-popups; default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; " +
	"img-src 'self' data:; font-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// localLessonKey serves while no token is needed.
const localLessonKey = "local"

var lessonSecret = sync.OnceValue(rand.Text)

// lessonKey stands in for a token, since a sandboxed page sends no cookie. A page
// can read its own address, so a key opens one course only.
func lessonKey(token tokens.Token, project string) string {
	if token == (tokens.Token{}) {
		return localLessonKey
	}
	mac := hmac.New(sha256.New, []byte(lessonSecret()))
	mac.Write([]byte(token.SHA256 + "/" + project))
	return hex.EncodeToString(mac.Sum(nil)[:16])
}

// opensCourse takes a key only while the token that it was made for is valid.
func (s *Server) opensCourse(key, project string) bool {
	valid, needed, _ := s.options.Sharing.Keyring.Now() // the gate reports a bad file
	if !needed {
		return key == localLessonKey
	}
	return slices.ContainsFunc(valid, func(token tokens.Token) bool { return hmac.Equal([]byte(key), []byte(lessonKey(token, project))) })
}

// lessonURLs returns the way to address a course's files, which on stdio have no address.
func (s *Server) lessonURLs(ctx context.Context, project string) func(name string) string {
	c := callerOf(ctx)
	if c == nil {
		return func(string) string { return "" }
	}
	base, key := s.publicURL(ctx), lessonKey(c.token, project)
	return func(name string) string {
		return base + (&url.URL{Path: "/lessons/" + key + "/" + project + "/" + name}).EscapedPath()
	}
}

// serveLessons serves /lessons/KEY/PROJECT/PATH from the project's workspace.
func (s *Server) serveLessons(w http.ResponseWriter, r *http.Request) {
	key, rest, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/lessons/"), "/")
	project, name, _ := strings.Cut(rest, "/")
	if !s.offers("teach") || !s.opensCourse(key, project) {
		http.Error(w, "Not found: this link is not valid, is from before a restart, or was made for a token that has been removed. Ask for the list of lessons again.", http.StatusNotFound)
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
