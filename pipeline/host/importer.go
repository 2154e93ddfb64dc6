package host

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"google.golang.org/grpc"

	"github.com/okfwiki/okfwiki/pipeline/internal/wire"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	pb "github.com/okfwiki/okfwiki/proto/okfwiki/plugin/v1"
)

const chunkBytes = 256 << 10

// An Importer is an importer plugin. It is safe for concurrent use.
type Importer struct {
	plugin *pool
	info   atomic.Pointer[ImporterInfo]
}

// ImporterInfo is what an importer says of itself.
type ImporterInfo struct {
	Name          string
	Extensions    []string
	OptionsSchema json.RawMessage
}

// NewImporter returns an importer whose process has not started.
func NewImporter(spec Spec) *Importer {
	i := &Importer{}
	i.plugin = newPool(spec, "importer", i.describe)
	return i
}

// Start is like [Stage.Start].
func (i *Importer) Start(ctx context.Context) (ImporterInfo, error) {
	if _, err := i.plugin.process(ctx); err != nil {
		return ImporterInfo{}, err
	}
	return *i.info.Load(), nil
}

// Reads reports whether the importer takes files with this name, in any letter
// case. The error is that of [Importer.Start].
func (i *Importer) Reads(ctx context.Context, name string) (bool, error) {
	extensions := i.plugin.spec.Extensions
	if extensions == nil {
		if i.info.Load() == nil {
			if _, err := i.Start(ctx); err != nil {
				return false, err
			}
		}
		extensions = i.info.Load().Extensions
	}
	return HasExtension(name, extensions), nil
}

// HasExtension reports whether a file's name ends in one of an importer's
// extensions, in any letter case.
func HasExtension(name string, extensions []string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(extensions, func(extension string) bool {
		return strings.HasSuffix(name, "."+strings.TrimPrefix(strings.ToLower(extension), "."))
	})
}

// Close stops the process for good, and waits until it is gone.
func (i *Importer) Close() { i.plugin.close() }

func (i *Importer) describe(ctx context.Context, conn *grpc.ClientConn) error {
	reply, err := pb.NewImporterServiceClient(conn).DescribeImporter(ctx, &pb.DescribeImporterRequest{OptionsJson: i.plugin.spec.optionsJSON()})
	if err != nil {
		return err
	}
	i.info.Store(&ImporterInfo{
		Name:          reply.GetName(),
		Extensions:    reply.GetExtensions(),
		OptionsSchema: json.RawMessage(reply.GetOptionsSchemaJson()),
	})
	return i.plugin.spec.checkOptions(reply.GetOptionsSchemaJson(), reply.GetOptionsError())
}

// Import converts a file, whose content it may read more than once. Where the
// importer failed on it, crashed or hung, the result holds only diagnostics,
// with an error among them.
//
// The error is content's, or one that [Stage.Process] would return.
func (i *Importer) Import(ctx context.Context, path string, content io.ReaderAt, size int64) (stage.Import, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	source := &pb.Source{Path: wire.UTF8(path), Size: size, OptionsJson: i.plugin.spec.optionsJSON()}
	var received harvest
	faults, err := i.plugin.do(ctx, 1, func(int, int) call {
		return func(ctx context.Context, conn *grpc.ClientConn) error {
			ctx, stop := context.WithCancel(ctx)
			stream, err := pb.NewImporterServiceClient(conn).Import(ctx)
			// Sending has a goroutine of its own, since replies may come first.
			var sending sync.WaitGroup
			defer sending.Wait()
			defer stop()
			if err != nil {
				return err
			}
			sending.Go(func() {
				if err := send(stream, source, content); err != nil {
					cancel(fmt.Errorf("reading %s: %w", path, err))
				}
			})
			received, err = receive(stream)
			return err
		}
	})
	if err := cmp.Or(context.Cause(ctx), err); err != nil {
		return stage.Import{}, err
	}

	result := stage.Import{Documents: received.documents, Assets: received.assets, Files: received.files, Diagnostics: i.plugin.diagnostics(received.diagnostics)}
	if len(faults) > 0 && faults[0] != nil {
		result.Diagnostics = []okf.Diagnostic{faults[0].Diagnostic}
	}
	for n := range result.Diagnostics {
		result.Diagnostics[n].Path = path
		if result.Diagnostics[n].Severity == okf.SeverityError {
			result.Documents, result.Assets, result.Files = nil, nil, nil
		}
	}
	return result, nil
}

// send streams a file, and returns the error of reading it. A failure to send
// means that the call has ended, and receive learns why.
func send(stream pb.ImporterService_ImportClient, source *pb.Source, content io.ReaderAt) error {
	open := stream.Send(&pb.ImportRequest{Part: &pb.ImportRequest_Source{Source: source}}) == nil
	for offset := int64(0); open && offset < source.GetSize(); offset += chunkBytes {
		chunk := make([]byte, min(chunkBytes, source.GetSize()-offset))
		if n, err := content.ReadAt(chunk, offset); n < len(chunk) {
			return err
		}
		open = stream.Send(&pb.ImportRequest{Part: &pb.ImportRequest_Chunk{Chunk: chunk}}) == nil
	}
	_ = stream.CloseSend() // never fails
	return nil
}
