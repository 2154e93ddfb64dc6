package model

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"log"
	"os"
	"path/filepath"

	"golang.org/x/sync/singleflight"
)

// A cache makes sure that a question is paid for once. It keeps each verdict in
// a file named by the hash of the endpoint and the whole request.
type cache struct {
	dir      string // "" keeps nothing
	service  *service
	inFlight singleflight.Group
}

func (c *cache) verdict(ctx context.Context, excerpt string) (verdict, error) {
	request, err := json.Marshal(c.service.request(excerpt))
	if err != nil {
		return verdict{}, err
	}
	hash := sha256.Sum256(append(request, c.service.env.Endpoint...))
	name := hex.EncodeToString(hash[:]) + ".json"
	for {
		v, err, _ := c.inFlight.Do(name, func() (any, error) { return c.readOrAsk(ctx, name, excerpt) })
		// If another caller was asking for us and was cancelled, it is our turn.
		if !errors.Is(err, context.Canceled) || ctx.Err() != nil {
			return v.(verdict), err
		}
	}
}

func (c *cache) readOrAsk(ctx context.Context, name, excerpt string) (verdict, error) {
	if c.dir == "" {
		return c.service.ask(ctx, excerpt)
	}
	// An entry that is missing, half written or damaged does not parse.
	file := filepath.Join(c.dir, name)
	text, _ := os.ReadFile(file)
	if v, err := parseVerdict(text, c.service.types); err == nil {
		return v, nil
	}
	v, err := c.service.ask(ctx, excerpt)
	if err != nil {
		return v, err
	}
	text, _ = json.Marshal(v) // it came from JSON
	if err := os.WriteFile(file, text, 0o600); err != nil {
		log.Printf("a verdict was not cached: %v", err)
	}
	return v, nil
}
