package model

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/anthropics/anthropic-sdk-go"
	"github.com/anthropics/anthropic-sdk-go/option"
	"golang.org/x/sync/semaphore"

	"github.com/okfwiki/okfwiki/pipeline/modelapi"
	"github.com/okfwiki/okfwiki/plugins/internal/taxonomy"
)

const (
	retries        = 3
	attemptTimeout = 50 * time.Second
)

var errDeclined = errors.New("the model declined to classify this document")

// A service asks the model, a bounded number of times at once.
type service struct {
	env      modelapi.Settings
	types    taxonomy.Types
	messages anthropic.MessageService
	slots    *semaphore.Weighted
	breaker  breaker
}

func newService(env modelapi.Settings, types taxonomy.Types, requests int) *service {
	return &service{env: env, types: types, messages: env.Messages(attemptTimeout, retries), slots: semaphore.NewWeighted(int64(requests))}
}

func (s *service) request(excerpt string) anthropic.MessageNewParams {
	return s.env.Request(instructions(s.types), excerpt, verdictSchema(s.types))
}

func (s *service) ask(ctx context.Context, excerpt string) (verdict, error) {
	if err := s.slots.Acquire(ctx, 1); err != nil {
		return verdict{}, fmt.Errorf("the model is too slow for this document to get its turn; ingest again, or raise the option `requests`: %w", err)
	}
	defer s.slots.Release(1)
	if err := s.breaker.refusal(); err != nil {
		return verdict{}, err
	}
	// The SDK's error has no status if the body is not JSON, or if time ran out
	// while it waited to retry.
	var response *http.Response
	keepResponse := func(request *http.Request, next option.MiddlewareNext) (_ *http.Response, err error) {
		response, err = next(request)
		return response, err
	}
	message, err := s.messages.New(ctx, s.request(excerpt), option.WithMiddleware(keepResponse))
	if errors.Is(err, context.Canceled) {
		return verdict{}, err
	}
	if err != nil || message == nil {
		return verdict{}, s.breaker.fail(s.explain(response, err))
	}
	v, err := s.read(message)
	if err != nil && !errors.Is(err, errDeclined) {
		return v, s.breaker.fail(unusable(err), false)
	}
	s.breaker.succeed()
	return v, err
}

func (s *service) read(message *anthropic.Message) (verdict, error) {
	if message.StopReason == anthropic.StopReasonRefusal {
		return verdict{}, errDeclined
	}
	if message.StopReason != anthropic.StopReasonEndTurn {
		return verdict{}, fmt.Errorf("the model stopped before it had answered (stop_reason %q)", s.quotable(string(message.StopReason)))
	}
	return parseVerdict([]byte(s.env.Mask(modelapi.Text(message))), s.types)
}
