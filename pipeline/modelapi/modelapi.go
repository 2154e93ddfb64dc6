// Package modelapi reaches Anthropic's Messages API with the user's own settings.
// They come from the environment alone, since a wiki may come from anyone.
package modelapi

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/anthropics/anthropic-sdk-go"
	"github.com/anthropics/anthropic-sdk-go/option"
)

// The environment variables.
const (
	KeyVariable      = "ANTHROPIC_API_KEY"
	EndpointVariable = "ANTHROPIC_BASE_URL"
	ModelVariable    = "OKFWIKI_MODEL"
)

// maxTokens leaves room for the models that think first.
const maxTokens = 4096

// Settings say whom to ask. An empty Endpoint is Anthropic's.
type Settings struct{ Key, Endpoint, Model string }

// FromEnvironment reads the settings, and does not check them.
func FromEnvironment() Settings {
	get := func(name string) string { return strings.TrimSpace(os.Getenv(name)) }
	return Settings{get(KeyVariable), get(EndpointVariable), get(ModelVariable)}
}

// Check says which variables are missing or wrong.
func (s Settings) Check() error {
	var missing []string
	if s.Key == "" {
		missing = append(missing, KeyVariable+" to your API key")
	}
	if s.Model == "" {
		missing = append(missing, ModelVariable+" to the id of a model")
	}
	if len(missing) > 0 {
		return fmt.Errorf("in the environment, set %s", strings.Join(missing, ", and "))
	}
	// The value is not repeated, since it may be the key in the wrong place.
	if u, err := url.Parse(s.Endpoint); s.Endpoint != "" && (err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http") {
		return fmt.Errorf("%s must be an address that starts with https:// or http://", EndpointVariable)
	}
	return nil
}

// Messages returns the service. Unlike the SDK's client, it looks up no settings of its own.
func (s Settings) Messages(attemptTimeout time.Duration, retries int) anthropic.MessageService {
	client := &http.Client{
		// The SDK retries after this timeout, and would not after its own.
		Timeout: attemptTimeout,
		// A redirect would carry the key to an address that the user never named.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	endpoint := option.WithEnvironmentProduction()
	if s.Endpoint != "" {
		endpoint = option.WithBaseURL(s.Endpoint)
	}
	return anthropic.NewMessageService(endpoint, option.WithAPIKey(s.Key), option.WithHTTPClient(client), option.WithMaxRetries(retries))
}

// Request asks for a reply that follows a JSON Schema.
func (s Settings) Request(instructions, message string, schema map[string]any) anthropic.MessageNewParams {
	return anthropic.MessageNewParams{
		Model:        s.Model,
		MaxTokens:    maxTokens,
		System:       []anthropic.TextBlockParam{{Text: instructions}},
		Messages:     []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock(message))},
		OutputConfig: anthropic.OutputConfigParam{Format: anthropic.JSONOutputFormatParam{Schema: schema}},
	}
}

// Mask takes the key out of a reply. A gateway may echo it.
func (s Settings) Mask(text string) string { return strings.ReplaceAll(text, s.Key, "[key]") }

// Text returns a reply's answer, which is its last text.
func Text(reply *anthropic.Message) (text string) {
	for _, block := range reply.Content {
		if block.Type == "text" {
			text = block.Text
		}
	}
	return text
}
