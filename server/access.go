package server

import (
	"context"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/okfwiki/okfwiki/server/tokens"
)

// A gate lets requests in by their tokens.
type gate struct {
	sharing *Sharing
	// serverFor returns the server that offers what a token may do.
	serverFor func(tokens.Token) *Server
	failures  addressLimits
	visits    addressLimits
	traffic   *traffic

	mu sync.Mutex
	// callers has the valid tokens that have been used. The zero token stands for
	// everyone, while none is needed.
	callers map[tokens.Token]*caller
	trouble string
}

func newGate(s *Server) *gate {
	options := s.options
	options.ReadOnly = true
	// A server that has no write tool cannot be talked into calling one.
	reader := sync.OnceValue(func() *Server { return New(s.wiki, options) })
	return &gate{
		sharing: options.Sharing, traffic: newTraffic(), callers: map[tokens.Token]*caller{},
		serverFor: func(token tokens.Token) *Server {
			if token.ReadOnly {
				return reader()
			}
			return s
		},
	}
}

// review shows out the callers whose tokens have gone. It needs g.mu.
func (g *gate) review() (valid []tokens.Token, needed bool) {
	valid, needed, err := g.sharing.Keyring.Now()
	if err == nil {
		g.trouble = ""
	} else if g.trouble != err.Error() {
		g.trouble = err.Error()
		slog.Error("the file's tokens are refused until it can be read", "cause", err)
	}
	for token, c := range g.callers {
		if needed && !slices.Contains(valid, token) {
			c.dismiss()
			delete(g.callers, token)
		}
	}
	return valid, needed
}

// patrol ends the streams of a removed token even if no request comes.
func (g *gate) patrol(ctx context.Context) {
	for tick := time.Tick(500 * time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
			g.mu.Lock()
			g.review()
			g.mu.Unlock()
		}
	}
}

// identify returns nil if the secret does not let its bearer in.
func (g *gate) identify(secret string) *caller {
	g.mu.Lock()
	defer g.mu.Unlock()
	valid, needed := g.review()
	token, found := tokens.Find(valid, secret)
	if needed && !found {
		return nil
	}
	if g.callers[token] == nil {
		g.callers[token] = newCaller(token, g.serverFor(token).mcp, g.sharing)
	}
	return g.callers[token]
}

// guard serves those who may come in.
func (g *gate) guard(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		secret := ""
		if words := strings.Fields(r.Header.Get("Authorization")); len(words) == 2 && strings.EqualFold(words[0], "Bearer") {
			secret = words[1]
		}
		if c := g.identify(secret); c != nil {
			c.serve(g.traffic, w, r, next)
			return
		}
		// Only failures are limited, so that nobody can lock out those who share an address.
		if secret != "" {
			address := g.sharing.addressOf(r)
			if !allow(w, g.failures.of(address, failureRate, failureBurst), "failed sign-ins") {
				return
			}
			slog.Warn("sign-in failed", "address", address)
		}
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, "Unauthorized: send `Authorization: Bearer TOKEN`, with a token from `okfwiki token add`", http.StatusUnauthorized)
	}
}

// limit bounds by address the rate of requests that need no token.
func (g *gate) limit(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_, needed, _ := g.sharing.Keyring.Now() // review reports a bad file
		perSecond, burst := g.sharing.rate(needed)
		if burst == 0 || allow(w, g.visits.of(g.sharing.addressOf(r), perSecond, burst), "requests") {
			next(w, r)
		}
	}
}
