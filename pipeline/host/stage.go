package host

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/okfwiki/okfwiki/pipeline/internal/wire"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	pb "github.com/okfwiki/okfwiki/proto/okfwiki/plugin/v1"
)

// A batch is closed when it reaches either limit. Larger ones are no quicker.
const (
	maxBatchDocuments = 128
	maxBatchBytes     = 2 << 20
)

// A Stage is a stage plugin. It is safe for concurrent use.
type Stage struct {
	plugin *pool
	info   atomic.Pointer[StageInfo]
}

// StageInfo is what a stage says of itself.
type StageInfo struct {
	Name          string
	Needs         stage.Parts
	OptionsSchema json.RawMessage
	// BatchSize is the most documents that it wants in one call, or 0.
	BatchSize int
}

// NewStage returns a stage whose process has not started.
func NewStage(spec Spec) *Stage {
	s := &Stage{}
	s.plugin = newPool(spec, "stage", s.describe)
	return s
}

// Name returns the name in the stage's [Spec].
func (s *Stage) Name() string { return s.plugin.spec.Name }

// Start starts the process unless it is running. If it cannot start or refuses
// its options, the error is an [okf.Diagnostic], and the next call tries again.
func (s *Stage) Start(ctx context.Context) (StageInfo, error) {
	if _, err := s.plugin.process(ctx); err != nil {
		return StageInfo{}, err
	}
	return *s.info.Load(), nil
}

// Close stops the process for good, and waits until it is gone.
func (s *Stage) Close() { s.plugin.close() }

func (s *Stage) describe(ctx context.Context, conn *grpc.ClientConn) error {
	reply, err := pb.NewStageServiceClient(conn).DescribeStage(ctx, &pb.DescribeStageRequest{OptionsJson: s.plugin.spec.optionsJSON()})
	if err != nil {
		return err
	}
	s.info.Store(&StageInfo{
		Name:          reply.GetName(),
		Needs:         wire.DecodeParts[stage.Parts](reply.GetNeeds()),
		OptionsSchema: json.RawMessage(reply.GetOptionsSchemaJson()),
		BatchSize:     max(int(reply.GetBatchSize()), 0),
	})
	return s.plugin.spec.checkOptions(reply.GetOptionsSchemaJson(), reply.GetOptionsError())
}

// Process returns the stage's patch for each document, in order. Only their
// diagnostics have been checked. Where the stage failed on a document, crashed
// or hung, the patch holds just an error diagnostic.
//
// The error is ctx's, [ErrClosed], or one that [Stage.Start] would return.
func (s *Stage) Process(ctx context.Context, docs []*stage.Document) ([]stage.Patch, error) {
	if s.info.Load() == nil {
		if _, err := s.Start(ctx); err != nil {
			return nil, err
		}
	}
	info, copies := s.info.Load(), len(s.plugin.copies)
	limit := min(cmp.Or(info.BatchSize, maxBatchDocuments), maxBatchDocuments, (len(docs)+copies-1)/copies)
	patches := make([]stage.Patch, len(docs))
	calls, ctx := errgroup.WithContext(ctx)
	calls.SetLimit(copies)
	for done := 0; done < len(docs); {
		batch, results := nextBatch(docs[done:min(done+limit, len(docs))], info.Needs), patches[done:]
		calls.Go(func() error { return s.processBatch(ctx, batch, results) })
		done += len(batch)
	}
	if err := calls.Wait(); err != nil {
		return nil, err
	}
	return patches, nil
}

// nextBatch encodes as many of the first documents as make a batch.
func nextBatch(docs []*stage.Document, needs stage.Parts) []*pb.Document {
	batch := make([]*pb.Document, 0, len(docs))
	for size := 0; len(batch) < cap(batch) && size < maxBatchBytes; {
		message := encodeDocument(docs[len(batch)], needs)
		batch, size = append(batch, message), size+proto.Size(message)
	}
	return batch
}

func (s *Stage) processBatch(ctx context.Context, batch []*pb.Document, patches []stage.Patch) error {
	faults, err := s.plugin.do(ctx, len(batch), func(from, to int) call {
		return func(ctx context.Context, conn *grpc.ClientConn) error {
			request := &pb.ProcessRequest{OptionsJson: s.plugin.spec.optionsJSON(), Documents: batch[from:to]}
			reply, err := pb.NewStageServiceClient(conn).Process(ctx, request)
			if err != nil {
				return err
			}
			if n := len(reply.GetResults()); n != to-from {
				return fmt.Errorf("it has %d results in place of %d", n, to-from)
			}
			for i, result := range reply.GetResults() {
				patches[from+i] = s.decodeResult(result)
			}
			return nil
		}
	})
	for i, f := range faults {
		if f != nil {
			patches[i] = stage.Patch{Diagnostics: []okf.Diagnostic{f.Diagnostic}}
		}
	}
	return err
}

func (s *Stage) decodeResult(result *pb.Result) stage.Patch {
	switch outcome := result.GetOutcome().(type) {
	case *pb.Result_Error:
		return stage.Patch{Diagnostics: []okf.Diagnostic{s.plugin.failure("stage-failed", "failed: "+outcome.Error,
			"correct the document if it is at fault, or else report it to the plugin's author")}}
	case *pb.Result_Patch:
		return stage.Patch{
			Set:         wire.DecodeFields(outcome.Patch.GetSet()),
			Remove:      outcome.Patch.GetRemove(),
			Body:        outcome.Patch.Body,
			Widget:      outcome.Patch.GetWidget(),
			Confidence:  outcome.Patch.GetConfidence(),
			Reasons:     reasons(outcome.Patch.GetReasons()),
			Reject:      rejection(outcome.Patch.GetReject()),
			Redacted:    outcome.Patch.GetRedacted(),
			Diagnostics: s.plugin.diagnostics(outcome.Patch.GetDiagnostics()),
		}
	default:
		return stage.Patch{}
	}
}
