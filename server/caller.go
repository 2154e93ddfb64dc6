package server

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/time/rate"

	"github.com/okfwiki/okfwiki/server/tokens"
	"github.com/okfwiki/okfwiki/server/wiki"
)

// firstSessionlessVersion is the protocol version that dropped sessions.
const firstSessionlessVersion = "2026-07-28"

// A caller is whoever holds one token. It has MCP handlers of its own, so no other
// token can find its sessions.
type caller struct {
	token  tokens.Token
	logged bool
	// Neither of the SDK's modes serves every client: the newest protocol needs the
	// stateless one, in which older clients cannot cancel a call.
	newest, older http.Handler
	requests      *rate.Limiter
	streams       atomic.Int32
	// welcome ends when the token is removed.
	welcome context.Context
	dismiss context.CancelFunc

	mu       sync.Mutex
	lastUsed map[*mcp.ServerSession]time.Time
}

func newCaller(token tokens.Token, server *mcp.Server, sharing *Sharing) *caller {
	handler := func(options mcp.StreamableHTTPOptions) http.Handler {
		options.MaxRequestBodyBytes = cmp.Or(sharing.MaxBodyBytes, maxMessageBytes)
		options.DisableLocalhostProtection = true // checkHost does that, and knows of the proxy
		return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &options)
	}
	c := &caller{
		token: token, logged: token.Name != "" || sharing.LogCalls,
		newest:   handler(mcp.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true}),
		older:    handler(mcp.StreamableHTTPOptions{SessionTimeout: 12 * time.Hour}),
		requests: rate.NewLimiter(sharing.rate(token.Name != "")),
		lastUsed: map[*mcp.ServerSession]time.Time{},
	}
	c.welcome, c.dismiss = context.WithCancel(context.Background())
	return c
}

type callerKey struct{}

// callerOf returns nil on stdio. The calls of a session have the values of the
// request that began it.
func callerOf(ctx context.Context) *caller {
	c, _ := ctx.Value(callerKey{}).(*caller)
	return c
}

func (c *caller) serve(all *traffic, w http.ResponseWriter, r *http.Request, next http.HandlerFunc) {
	if !allow(w, c.requests, "requests") {
		return
	}
	ctx, cancel := context.WithCancel(wiki.WithUser(context.WithValue(r.Context(), callerKey{}, c), c.token.Name))
	defer cancel()
	defer context.AfterFunc(c.welcome, cancel)()
	if r.Method == http.MethodGet || r.Header.Get("Mcp-Method") == "subscriptions/listen" {
		defer c.streams.Add(-1)
		if c.streams.Add(1) > maxStreams {
			tooMany(w, "open streams", 10*time.Second)
			return
		}
		defer context.AfterFunc(all.streaming, cancel)()
	} else {
		all.calls.RLock()
		defer all.calls.RUnlock()
	}
	next(w, r.WithContext(ctx))
}

func serveMCP(w http.ResponseWriter, r *http.Request) {
	if c := callerOf(r.Context()); r.Header.Get("Mcp-Protocol-Version") >= firstSessionlessVersion {
		c.newest.ServeHTTP(w, r)
	} else {
		c.older.ServeHTTP(w, r)
	}
}

// use notes that a session is in use. Past the bound the idlest one is closed: many
// clients never close theirs, so a refusal would lock their user out.
func (c *caller) use(session *mcp.ServerSession, isNew bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, known := c.lastUsed[session]
	if !known && !isNew {
		return
	}
	if !known {
		go c.follow(session)
	}
	c.lastUsed[session] = time.Now()
	if len(c.lastUsed) > maxSessions {
		idlest := slices.MinFunc(slices.Collect(maps.Keys(c.lastUsed)), func(a, b *mcp.ServerSession) int { return c.lastUsed[a].Compare(c.lastUsed[b]) })
		delete(c.lastUsed, idlest)
		go func() { _ = idlest.Close() }() // this waits for its calls
	}
}

// follow closes a session when its token is removed, and forgets it once it has ended.
func (c *caller) follow(session *mcp.ServerSession) {
	defer context.AfterFunc(c.welcome, func() { _ = session.Close() })()
	_ = session.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.lastUsed, session)
}
