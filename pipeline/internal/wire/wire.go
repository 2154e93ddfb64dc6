// Package wire holds what both ends of the plugin contract share: the
// handshake, the sizes of messages, and the conversion of package okf's types
// to and from their messages.
package wire

import "github.com/hashicorp/go-plugin"

// Handshake returns go-plugin's settings for version 1 of the contract. The
// cookie only tells a plugin that a host started it; it is no secret.
func Handshake() plugin.HandshakeConfig {
	return plugin.HandshakeConfig{ProtocolVersion: 1, MagicCookieKey: "OKFWIKI_PLUGIN", MagicCookieValue: "1"}
}

const (
	// MaxRequestBytes leaves room for the largest body and for its outline,
	// which can be several times as large.
	MaxRequestBytes = 256 << 20
	// MaxReplyBytes leaves room for the largest patch.
	MaxReplyBytes = 40 << 20
	// WindowBytes lets a whole batch be sent without waiting for the other end.
	// A fixed window also stops gRPC's pings to estimate the bandwidth.
	WindowBytes = 4 << 20
)

// Each converts a slice. It returns nil for an empty one, since the wire does
// not tell the two apart.
func Each[From, To any](from []From, convert func(From) To) []To {
	if len(from) == 0 {
		return nil
	}
	to := make([]To, len(from))
	for i := range from {
		to[i] = convert(from[i])
	}
	return to
}
