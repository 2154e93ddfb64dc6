package host_test

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"

	"github.com/okfwiki/okfwiki/pipeline/internal/plugintest"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	pb "github.com/okfwiki/okfwiki/proto/okfwiki/plugin/v1"
)

func TestMain(m *testing.M) {
	plugintest.Main(m, map[string]func(){
		"moody":    serveMoody,
		"mirror":   serveMirror,
		"bare":     serveBare,
		"importer": stage.Importer[moodyOptions]{Name: "pages", Extensions: []string{".pages"}, New: newPages}.Serve,
		"print":    func() { fmt.Println(plugintest.Args()[0]); sleep() },
		"flood":    func() { fmt.Print(strings.Repeat("x", 1<<20)); sleep() },
		"tls":      func() { fmt.Println("1|1|unix|none|grpc|" + certificate()); sleep() },
		"exit":     func() { fmt.Fprintln(os.Stderr, "no module named grpc"); os.Exit(3) },
		"silent":   sleep,
		"linger":   func() { checkIn(plugintest.Args()[0]); sleep() },
		"family":   serveFamily,
		"host":     runHost,
	})
}

func sleep() { time.Sleep(time.Hour) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type moodyOptions struct {
	Refuse bool `json:"refuse"`
}

// serveMoody serves a stage that does what each document's path says. Given a
// file, it adds a byte to it for each start.
func serveMoody() {
	for _, name := range plugintest.Args() {
		must(must(os.OpenFile(name, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)).WriteString("."))
	}
	stage.Stage[moodyOptions]{Name: "moody", Needs: stage.Body, New: func(options moodyOptions) (stage.Func, error) {
		if options.Refuse {
			return nil, errors.New("`refuse` must be off")
		}
		return moody, nil
	}}.Serve()
}

var doomed atomic.Bool

func moody(_ context.Context, doc *stage.Document) (stage.Patch, error) {
	if doomed.Load() {
		os.Exit(9)
	}
	answer := doc.Path
	switch doc.Path {
	case "crash":
		fmt.Fprintln(os.Stderr, "out of \x1b[31mcheese")
		os.Exit(7)
	case "crash later":
		doomed.Store(true)
	case "panic elsewhere":
		go panic("lost goroutine")
		sleep()
	case "hang":
		if doc.Body != "" {
			checkIn(doc.Body)
		}
		sleep()
	case "slow":
		time.Sleep(5 * time.Millisecond)
	case "panic":
		panic("oops")
	case "error":
		return stage.Patch{}, errors.New("no good")
	case "diagnostic":
		return stage.Patch{}, fmt.Errorf("wrapped: %w", okf.Diagnostic{Code: "own-code", Message: "own words"})
	case "not UTF-8":
		answer = "\xff"
	case "too much":
		answer = strings.Repeat("x", 41<<20)
	case "chatty":
		fmt.Print(strings.Repeat("x", 1<<20))
		note := okf.Diagnostic{Severity: okf.SeverityNote, Message: strings.Repeat("é", 5000)}
		return stage.Patch{Diagnostics: append(slices.Repeat([]okf.Diagnostic{note}, 500), okf.Diagnostic{Severity: okf.SeverityError, Message: "buried"})}, nil
	case "pid":
		answer = strconv.Itoa(os.Getpid())
	case "environment":
		answer = strings.Join(os.Environ(), "\n")
	case "stdin":
		answer = "read: " + string(must(io.ReadAll(os.Stdin)))
	}
	return stage.Patch{Widget: answer}, nil
}

// serveMirror serves a stage that needs the given parts, and replies with them.
func serveMirror() {
	mirror := func(_ context.Context, doc *stage.Document) (stage.Patch, error) {
		return stage.Patch{Set: doc.Frontmatter, Widget: string(must(json.Marshal(doc)))}, nil
	}
	stage.Stage[stage.NoOptions]{
		Needs: stage.Parts(must(strconv.Atoi(plugintest.Args()[0]))),
		New:   func(stage.NoOptions) (stage.Func, error) { return mirror, nil },
	}.Serve()
}

// serveBare serves a stage as one in another language would: with the contract
// and the handshake, and none of go-plugin's services. It ignores the request to stop.
func serveBare() {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	server := grpc.NewServer()
	pb.RegisterStageServiceServer(server, bare{})
	fmt.Printf("1|1|tcp|%s|grpc\n", listener.Addr())
	panic(server.Serve(listener))
}

type bare struct {
	pb.UnimplementedStageServiceServer
}

func (bare) DescribeStage(context.Context, *pb.DescribeStageRequest) (*pb.DescribeStageResponse, error) {
	return &pb.DescribeStageResponse{Needs: []pb.Part{-1, 0, 99}}, nil
}

func (bare) Process(_ context.Context, request *pb.ProcessRequest) (*pb.ProcessResponse, error) {
	reply := &pb.ProcessResponse{}
	for _, doc := range request.GetDocuments() {
		result := &pb.Result{Outcome: &pb.Result_Patch{Patch: &pb.Patch{Widget: doc.GetPath()}}}
		switch doc.GetPath() {
		case "no result":
			continue
		case "two results":
			reply.Results = append(reply.Results, result)
		case "exception":
			return nil, errors.New("KeyError")
		case "garbage":
			result.ProtoReflect().SetUnknown([]byte{0xff, 0xff})
		case "bottomless":
			value := &pb.Value{}
			for range 6000 {
				value = &pb.Value{Kind: &pb.Value_List{List: &pb.List{Items: []*pb.Value{value}}}}
			}
			result.GetPatch().Set = []*pb.Field{{Key: "deep", Value: value}}
		}
		reply.Results = append(reply.Results, result)
	}
	return reply, nil
}

// serveFamily serves a stage with a child that shares its output. Both check in.
func serveFamily() {
	address := plugintest.Args()[0]
	command := plugintest.Command("linger", address)
	child := exec.Command(command[0], command[1:]...)
	child.Stdout, child.Stderr = os.Stdout, os.Stderr
	must(0, child.Start())
	checkIn(address)
	stage.Stage[stage.NoOptions]{New: func(stage.NoOptions) (stage.Func, error) { return moody, nil }}.Serve()
}

func certificate() string {
	public, private, err := ed25519.GenerateKey(nil)
	must(0, err)
	template := &x509.Certificate{}
	return base64.RawStdEncoding.EncodeToString(must(x509.CreateCertificate(rand.Reader, template, template, public, private)))
}
