package server

import (
	"io"
	"net/http"
	"time"

	"github.com/okfwiki/okfwiki/app"
	"github.com/okfwiki/okfwiki/server/internal/design"
)

// hostPolicy is inherited by the app's frame and its widgets, whose scripts are
// inline and cannot be known ahead. So it allows those, and no request but to us.
const hostPolicy = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; media-src data:; " +
	"connect-src 'self'; frame-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// serveHostPage serves the page that stands in for a chat host. It reads the node's
// id from its own URL.
func (s *Server) serveHostPage(w http.ResponseWriter, _ *http.Request) {
	for name, value := range map[string]string{
		"Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": hostPolicy, "Cache-Control": "no-cache",
		"X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer", "Cross-Origin-Opener-Policy": "same-origin",
	} {
		w.Header().Set(name, value)
	}
	theme := s.wiki.Theme
	if s.needsToken() { // anyone can get this page, and the design is the wiki's
		theme = design.Default
	}
	_, _ = io.WriteString(w, themed(app.HostPage, theme())) // the browser has gone
}

// serveEvents sends an event for each change to the wiki's files. It says only that
// there was one.
func (s *Server) serveEvents(w http.ResponseWriter, r *http.Request) {
	// A request from another site's img or frame has no Origin, and would cost a watch.
	if site := r.Header.Get("Sec-Fetch-Site"); r.Header.Get("Origin") == "" && (site == "cross-site" || site == "same-site") {
		http.Error(w, "Forbidden: requests from another origin are refused", http.StatusForbidden)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	changed, leave := s.changes.listen(s.wiki)
	defer leave()
	keepAlive := time.Tick(30 * time.Second) // proxies close a silent stream
	for text := "retry: 1000\n\n"; ; {
		// A browser that has gone shows as the end of the request's context.
		_, _ = io.WriteString(w, text)
		_ = http.NewResponseController(w).Flush()
		select {
		case <-changed:
			text = "data: changed\n\n"
		case <-keepAlive:
			text = ":\n\n"
		case <-r.Context().Done():
			return
		}
	}
}
