package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/okfwiki/okfwiki/server"
	"github.com/okfwiki/okfwiki/server/tokens"
)

// sharingFlags are those of serve that only HTTP has.
type sharingFlags struct {
	tokens, publicURL string
	origins           []string
	rate, maxBodyMiB  uint16
}

func (f *sharingFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.tokens, "tokens", "", tokensUsage)
	flags.StringVar(&f.publicURL, "public-url", "", "the `address` at which a proxy serves it, such as https://wiki.example.com")
	flags.StringSliceVar(&f.origins, "allow-origin", nil, "the `origins` whose web pages may call it, or * for all")
	flags.Uint16Var(&f.rate, "rate-limit", 0, fmt.Sprintf("the `requests` a second for each token (default %d, and no limit without tokens)", server.DefaultRate))
	flags.Uint16Var(&f.maxBodyMiB, "max-body", 0, "the largest request, in `MiB` (default enough for the largest document)")
	for _, name := range []string{"tokens", "public-url", "allow-origin", "rate-limit", "max-body"} {
		command.MarkFlagsMutuallyExclusive("stdio", name)
	}
}

// sharing returns who may reach the HTTP server, or why it must not start.
func (f serveFlags) sharing(root string) (h *server.Sharing, err error) {
	h = &server.Sharing{Rate: int(f.http.rate), MaxBodyBytes: int64(f.http.maxBodyMiB) << 20, LogCalls: f.logFormat != ""}
	if f.http.publicURL != "" {
		if h.PublicURL, err = server.ParseOrigin(f.http.publicURL); err != nil {
			return nil, fmt.Errorf("--public-url: %w", err)
		}
	}
	for _, origin := range f.http.origins {
		if origin != "*" {
			if origin, err = server.ParseOrigin(origin); err != nil {
				return nil, fmt.Errorf("--allow-origin: %w", err)
			}
		}
		h.Origins = append(h.Origins, origin)
	}
	if err := fillKeyring(&h.Keyring, root, f.http.tokens); err != nil {
		return nil, err
	}
	return h, h.Check(f.address)
}

func fillKeyring(keyring *tokens.Keyring, root, named string) (err error) {
	list, set := os.LookupEnv(tokens.Variable)
	if set && list == "" {
		return errors.New(tokens.Variable + " is empty; give it NAME:TOKEN, or unset it")
	}
	if keyring.Fixed, err = tokens.Parse(list); err != nil {
		return err
	}
	// Git, its hooks and plugins have no use for the secrets.
	if err := os.Unsetenv(tokens.Variable); err != nil {
		return err
	}
	// Where the default file has no place, `token add` has stored nothing.
	if keyring.File, err = tokens.Locate(root, named); named == "" {
		return nil
	} else if err != nil {
		return err
	}
	if _, err := os.Stat(named); err != nil {
		return fmt.Errorf("--tokens: %w; make it with `okfwiki token add NAME --tokens %s`", err, named)
	}
	return nil
}
