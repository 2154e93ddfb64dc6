package server

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// DefaultRate is how many requests a second a token may keep up.
const DefaultRate = 500

const (
	// burstSeconds is how much of its rate a caller may spend at once.
	burstSeconds = 5
	// An address may fail to sign in so often a second, and so often at once.
	failureRate, failureBurst = 0.2, 20
	// maxSessions and maxStreams are for each token.
	maxSessions, maxStreams = 1000, 1000
	maxAddresses            = 10_000
)

func (h *Sharing) rate(needsToken bool) (perSecond rate.Limit, burst int) {
	if h.Rate == 0 && !needsToken {
		return rate.Inf, 0
	}
	n := cmp.Or(h.Rate, DefaultRate)
	return rate.Limit(n), n * burstSeconds
}

// allow spends one request of a limit, or answers that there is none left.
func allow(w http.ResponseWriter, limit *rate.Limiter, what string) bool {
	allowed := limit.Allow()
	if !allowed {
		tooMany(w, what, time.Duration(float64(time.Second)/float64(limit.Limit())))
	}
	return allowed
}

func tooMany(w http.ResponseWriter, what string, wait time.Duration) {
	seconds := fmt.Sprint(math.Ceil(wait.Seconds()))
	w.Header().Set("Retry-After", seconds)
	http.Error(w, "Too many "+what+": try again in "+seconds+" s", http.StatusTooManyRequests)
}

// addressLimits has a limit for each address.
type addressLimits struct {
	mu     sync.Mutex
	limits map[netip.Addr]*rate.Limiter
}

func (a *addressLimits) of(address netip.Addr, perSecond rate.Limit, burst int) *rate.Limiter {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.limits[address] == nil {
		if a.limits == nil || len(a.limits) == maxAddresses {
			a.limits = map[netip.Addr]*rate.Limiter{}
		}
		a.limits[address] = rate.NewLimiter(perSecond, burst)
	}
	return a.limits[address]
}

// addressOf returns where a request came from. Only a proxy nearby is believed, and
// only for the address that it added itself, which is the last.
func (h *Sharing) addressOf(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // TCP always has one
	address := peer.Addr().Unmap()
	if h.PublicURL != "" && (address.IsLoopback() || address.IsPrivate()) {
		hops := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
		if client, err := netip.ParseAddr(strings.TrimSpace(hops[strings.LastIndex(hops, ",")+1:])); err == nil {
			return client.WithZone("")
		}
	}
	return address
}
