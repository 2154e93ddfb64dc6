package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/server/tokens"
)

// Sharing says who may reach a server over HTTP. The zero value lets in this
// machine alone, with no token.
type Sharing struct {
	Keyring tokens.Keyring
	// PublicURL is where a proxy serves it, as [ParseOrigin] gives it.
	PublicURL string
	// Origins are the sites whose pages may call it, or "*".
	Origins []string
	// Rate is the requests a second for each token. At 0 it is [DefaultRate], or
	// unlimited while no token is needed.
	Rate int
	// MaxBodyBytes at 0 has room for the largest document.
	MaxBodyBytes int64
	// LogCalls logs calls even while no token is needed.
	LogCalls bool
}

// ParseOrigin returns an address as a browser writes it in Origin. A bare host
// name means https.
func ParseOrigin(address string) (string, error) {
	whole := strings.ToLower(address)
	if !strings.Contains(whole, "://") {
		whole = "https://" + whole
	}
	u, err := url.Parse(whole)
	if err != nil || u.Hostname() == "" || strings.Contains(u.Host, "*") || strings.TrimSuffix(whole, "/") != u.Scheme+"://"+u.Host {
		return "", fmt.Errorf("%q is not a scheme and a host with no path, such as https://wiki.example.com", address)
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.TrimSuffix(u.Host, defaultPort), nil
}

// Check refuses to serve on an address if that would let in strangers, or nobody.
func (h *Sharing) Check(address string) error {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return err
	}
	valid, needed, err := h.Keyring.Now()
	const remedy = "make one with `okfwiki token add NAME`, or set " + tokens.Variable
	switch {
	case err != nil || len(valid) > 0:
		return err
	case host != "" && !isLoopback(host):
		return fmt.Errorf("%s is beyond loopback, which needs a token; %s", address, remedy)
	case h.PublicURL != "":
		return errors.New("a public URL lets other machines in, which needs a token; " + remedy)
	case slices.Contains(h.Origins, "*"):
		return errors.New("allowing every origin lets any web page in, which needs a token; " + remedy)
	case needed:
		return fmt.Errorf("%s has no token left; %s, or delete the file to serve this machine without one", h.Keyring.File, remedy)
	}
	return nil
}

// Listen opens an address that [Sharing.Check] has passed. With no host, it takes 127.0.0.1.
func Listen(ctx context.Context, address string) (net.Listener, error) {
	if strings.HasPrefix(address, ":") {
		address = "127.0.0.1" + address
	}
	return new(net.ListenConfig).Listen(ctx, "tcp", address)
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// needsToken says whether callers over HTTP must have a token now.
func (s *Server) needsToken() bool {
	_, needed, _ := s.options.Sharing.Keyring.Now() // the gate reports a bad file
	return needed
}

type hostKey struct{}

// publicURL returns the base address as the caller reaches it, with no final
// slash, or "" on stdio.
func (s *Server) publicURL(ctx context.Context) string {
	host, overHTTP := ctx.Value(hostKey{}).(string)
	switch public := s.options.Sharing.PublicURL; {
	case !overHTTP:
		return ""
	case public != "":
		return public
	}
	return "http://" + host
}
