package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/anthropics/anthropic-sdk-go"

	"github.com/okfwiki/okfwiki/pipeline/modelapi"
	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// messageBytes is the most of the service's own words that a report repeats.
const messageBytes = 300

// explain says why a request failed, and whether any other would fail alike.
// The response is nil if none came.
func (s *service) explain(response *http.Response, err error) (cause okf.Diagnostic, lasting bool) {
	if response == nil {
		return failure("model-unavailable", "the model's API did not answer: "+s.quotable(err.Error()),
			"Check "+modelapi.EndpointVariable+" and the network, then ingest again."), false
	}
	message := s.quotable(fmt.Sprintf("the model's API answered with status %d%s", response.StatusCode, detail(err)))
	switch status := response.StatusCode; {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return failure("model-refused", message, "Check "+modelapi.KeyVariable+", and that it may use the model in "+modelapi.ModelVariable+"."), true
	case status == http.StatusPaymentRequired:
		return failure("model-refused", message, "Check the account's billing."), true
	case status == http.StatusNotFound:
		return failure("model-refused", message, "Check "+modelapi.ModelVariable+", and that "+modelapi.EndpointVariable+" does not end in /v1."), true
	case status == http.StatusRequestTimeout || status == http.StatusTooManyRequests || status >= http.StatusInternalServerError:
		return failure("model-unavailable", message, "Ingest again later. If it recurs, lower the option `requests` and check the account's limits."), false
	case status >= http.StatusBadRequest:
		return failure("model-refused", message, "Check the account's spend limit, and that the model in "+modelapi.ModelVariable+" has structured outputs."), false
	}
	return failure("model-unavailable", message+", but with no message", "Check that "+modelapi.EndpointVariable+" is the API's own address; a redirect is not followed."), false
}

// detail returns the API's own account of an error, if it gave one.
func detail(err error) string {
	var body struct {
		Error struct{ Type, Message string }
	}
	apiError, ok := errors.AsType[*anthropic.Error](err)
	if !ok || json.Unmarshal([]byte(apiError.RawJSON()), &body) != nil || body.Error.Type == "" {
		return ""
	}
	return fmt.Sprintf(" (%s: %s)", body.Error.Type, body.Error.Message)
}

func unusable(err error) okf.Diagnostic {
	return failure("model-bad-reply", err.Error(), "Ingest again, or give the source a type.")
}

func failure(code, message, remedy string) okf.Diagnostic {
	return okf.Diagnostic{Severity: okf.SeverityError, Code: code, Message: message, Remedy: remedy}
}

// quotable makes words from outside fit for a report.
func (s *service) quotable(text string) string {
	return okf.Truncate(okf.OneLine(s.env.Mask(text)), messageBytes)
}
