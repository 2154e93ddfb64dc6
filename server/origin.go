package server

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// checkHost keeps out a web page that has pointed its own name at this machine.
// A server that is exposed with no public URL cannot know its names, and relies
// on tokens, which such a page lacks.
func (h *Sharing) checkHost(exposed bool, next http.Handler) http.Handler {
	_, publicHost, _ := strings.Cut(h.PublicURL, "://")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := hostName(r.Host)
		known := isLoopback(name) || publicHost != "" && strings.EqualFold(name, hostName(publicHost)) ||
			exposed && (publicHost == "" || net.ParseIP(name) != nil)
		if !known {
			http.Error(w, "Forbidden: the Host header is not a loopback name, or that of --public-url", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), hostKey{}, r.Host)))
	})
}

func hostName(hostAndPort string) string { return (&url.URL{Host: hostAndPort}).Hostname() }

// checkOrigin keeps out other sites' pages, but for the allowed ones, which get CORS.
func (h *Sharing) checkOrigin(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Add("Vary", "Origin")
		switch origin := r.Header.Get("Origin"); {
		case origin == "":
		case slices.Contains(h.Origins, origin) || slices.Contains(h.Origins, "*"):
			header.Set("Access-Control-Allow-Origin", origin)
			header.Set("Access-Control-Expose-Headers", "Mcp-Session-Id, Mcp-Protocol-Version, WWW-Authenticate, Retry-After")
			if r.Method == http.MethodOptions {
				header.Set("Access-Control-Allow-Methods", "GET, POST, DELETE")
				// MCP's headers are an open set, and a wildcard would not cover Authorization.
				header.Set("Access-Control-Allow-Headers", r.Header.Get("Access-Control-Request-Headers"))
				header.Set("Access-Control-Max-Age", "600")
				w.WriteHeader(http.StatusNoContent)
				return
			}
		case origin != h.PublicURL && !isOwn(origin, r.Host):
			http.Error(w, "Forbidden: requests from another origin are refused, unless --allow-origin names it", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// isOwn takes localhost and 127.0.0.1 for one server, if the port is the same.
func isOwn(origin, host string) bool {
	page, err := url.Parse(origin)
	if err != nil || !isLoopback(hostName(host)) {
		return origin == "http://"+host || origin == "https://"+host
	}
	return page.Scheme == "http" && isLoopback(page.Hostname()) && page.Port() == (&url.URL{Host: host}).Port()
}
