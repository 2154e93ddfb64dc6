package stage

import (
	"context"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/internal/wire"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	pb "github.com/okfwiki/okfwiki/proto/okfwiki/plugin/v1"
)

// Serve implements [Plugin].
func (i Importer[Options]) Serve() {
	serve(i.Name, &pb.ImporterService_ServiceDesc, &importerServer[Options]{importer: i, builder: builder[Options, ImportFunc]{build: i.New}})
}

type importerServer[Options any] struct {
	pb.UnimplementedImporterServiceServer
	importer Importer[Options]
	builder  builder[Options, ImportFunc]
}

func (s *importerServer[Options]) DescribeImporter(_ context.Context, request *pb.DescribeImporterRequest) (*pb.DescribeImporterResponse, error) {
	schema, err := schemaOf[Options]()
	if err != nil {
		return nil, err
	}
	return &pb.DescribeImporterResponse{
		Name:              s.importer.Name,
		Extensions:        wire.Choose(s.importer.Extensions, s.importer.ExtensionsOf, request.GetOptionsJson()),
		OptionsSchemaJson: schema,
		OptionsError:      s.builder.refusal(request.GetOptionsJson()),
	}, nil
}

func (s *importerServer[Options]) Import(stream pb.ImporterService_ImportServer) error {
	first, err := stream.Recv()
	if err != nil {
		return err
	}
	header := first.GetSource()
	logic, err := s.builder.logicFor(header.GetOptionsJson())
	if err != nil {
		return err
	}
	source := &Source{Path: header.GetPath(), Size: header.GetSize(), Content: &chunkReader{stream: stream}}
	imported, err := protect(stream.Context(), logic, source)
	if err != nil {
		imported = Import{Diagnostics: []okf.Diagnostic{wire.Failure(err, "import-failed")}}
	}
	for _, item := range encodeImport(imported) {
		if err := stream.Send(item); err != nil {
			return err
		}
	}
	return nil
}

func encodeImport(imported Import) []*pb.ImportResponse {
	return slices.Concat(
		wire.Each(imported.Documents, func(d ImportedDocument) *pb.ImportResponse {
			return &pb.ImportResponse{Item: &pb.ImportResponse_Document{Document: &pb.ImportedDocument{Name: d.Name, Markdown: d.Markdown}}}
		}),
		wire.Each(imported.Assets, func(a Asset) *pb.ImportResponse {
			return &pb.ImportResponse{Item: &pb.ImportResponse_Asset{Asset: &pb.Asset{Name: a.Name, Data: a.Data}}}
		}),
		wire.Each(imported.Files, func(a Asset) *pb.ImportResponse {
			return &pb.ImportResponse{Item: &pb.ImportResponse_File{File: &pb.Asset{Name: a.Name, Data: a.Data}}}
		}),
		wire.Each(imported.Diagnostics, func(d okf.Diagnostic) *pb.ImportResponse {
			return &pb.ImportResponse{Item: &pb.ImportResponse_Diagnostic{Diagnostic: wire.EncodeDiagnostic(d)}}
		}),
	)
}

// A chunkReader reads the file that the host streams.
type chunkReader struct {
	stream pb.ImporterService_ImportServer
	unread []byte
}

func (r *chunkReader) Read(p []byte) (int, error) {
	for len(r.unread) == 0 {
		request, err := r.stream.Recv()
		if err != nil {
			return 0, err
		}
		r.unread = request.GetChunk()
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}
