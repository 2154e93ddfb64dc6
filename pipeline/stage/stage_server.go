package stage

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/okfwiki/okfwiki/pipeline/internal/wire"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	pb "github.com/okfwiki/okfwiki/proto/okfwiki/plugin/v1"
)

// Serve implements [Plugin].
func (s Stage[Options]) Serve() {
	serve(s.Name, &pb.StageService_ServiceDesc, &stageServer[Options]{stage: s, builder: builder[Options, Func]{build: s.New}})
}

type stageServer[Options any] struct {
	pb.UnimplementedStageServiceServer
	stage   Stage[Options]
	builder builder[Options, Func]
}

func (s *stageServer[Options]) DescribeStage(_ context.Context, request *pb.DescribeStageRequest) (*pb.DescribeStageResponse, error) {
	schema, err := schemaOf[Options]()
	if err != nil {
		return nil, err
	}
	return &pb.DescribeStageResponse{
		Name:              s.stage.Name,
		Needs:             wire.EncodeParts(wire.Choose(s.stage.Needs, s.stage.NeedsOf, request.GetOptionsJson())),
		OptionsSchemaJson: schema,
		OptionsError:      s.builder.refusal(request.GetOptionsJson()),
		BatchSize:         int32(s.stage.BatchSize),
	}, nil
}

func (s *stageServer[Options]) Process(ctx context.Context, request *pb.ProcessRequest) (*pb.ProcessResponse, error) {
	logic, err := s.builder.logicFor(request.GetOptionsJson())
	if err != nil {
		return nil, err
	}
	results := make([]*pb.Result, len(request.GetDocuments()))
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range max(s.stage.Parallel, 1) {
		workers.Go(func() {
			for i := taken.Add(1) - 1; i < int64(len(results)) && ctx.Err() == nil; i = taken.Add(1) - 1 {
				results[i] = encodeResult(protect(ctx, logic, decodeDocument(request.GetDocuments()[i])))
			}
		})
	}
	workers.Wait()
	return &pb.ProcessResponse{Results: results}, ctx.Err()
}

func decodeDocument(message *pb.Document) *Document {
	doc := &Document{
		Path:        message.GetPath(),
		Title:       message.GetTitle(),
		Direct:      message.GetDirect(),
		BodyLine:    int(message.GetBodyLine()),
		Confidence:  message.GetConfidence(),
		Frontmatter: wire.DecodeFields(message.GetFrontmatter()),
		Body:        message.GetBody(),
		Opening:     message.GetOpening(),
		Outline:     wire.DecodeOutline(message),
	}
	if node := message.GetPrevious(); node != nil {
		doc.Previous = &Node{Kept: wire.DecodeFields(node.GetKept()), HasWidget: node.GetHasWidget()}
	}
	return doc
}

func encodeResult(patch Patch, err error) *pb.Result {
	if diagnostic, ok := errors.AsType[okf.Diagnostic](err); ok {
		diagnostic.Severity = okf.SeverityError
		patch = Patch{Diagnostics: []okf.Diagnostic{diagnostic}}
	} else if err != nil {
		return &pb.Result{Outcome: &pb.Result_Error{Error: wire.UTF8(err.Error())}}
	}
	return &pb.Result{Outcome: &pb.Result_Patch{Patch: &pb.Patch{
		Set:         wire.EncodeFields(patch.Set),
		Remove:      patch.Remove,
		Body:        patch.Body,
		Widget:      patch.Widget,
		Confidence:  patch.Confidence,
		Reasons:     wire.Each(patch.Reasons, wire.UTF8),
		Reject:      wire.UTF8(patch.Reject),
		Redacted:    patch.Redacted,
		Diagnostics: wire.Each(patch.Diagnostics, wire.EncodeDiagnostic),
	}}}
}
