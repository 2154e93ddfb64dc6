package scaffold

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"

	pb "github.com/okfwiki/okfwiki/proto/okfwiki/plugin/v1"
)

const (
	sdkModule = "github.com/okfwiki/okfwiki"
	sdkFolder = "third_party/okfwiki"
)

// sdkDependencies are the modules that package stagetest imports, directly or not.
// The guide's test, which builds new plugins offline, fails if one is missing.
var sdkDependencies = []string{
	"github.com/BurntSushi/toml",
	"github.com/agnivade/levenshtein",
	"github.com/fatih/color",
	"github.com/golang/protobuf",
	"github.com/google/jsonschema-go",
	"github.com/hashicorp/go-hclog",
	"github.com/hashicorp/go-plugin",
	"github.com/hashicorp/yamux",
	"github.com/mattn/go-colorable",
	"github.com/mattn/go-isatty",
	"github.com/oklog/run",
	"github.com/yuin/goldmark/v2",
	"github.com/zeebo/xxh3",
	"go.yaml.in/yaml/v3",
	"golang.org/x/net",
	"golang.org/x/sync",
	"golang.org/x/sys",
	"golang.org/x/text",
	"google.golang.org/genproto/googleapis/rpc",
	"google.golang.org/grpc",
	"google.golang.org/protobuf",
}

// addGoSDK makes the files a module that holds the SDK as another.
func (f files) addGoSDK(sdk fs.FS, name string) error {
	for _, part := range []string{"LICENSE", "go.mod", "pipeline", "proto"} {
		if err := f.add(sdk, part, path.Join(sdkFolder, part)); err != nil {
			return err
		}
	}
	sdkMod := path.Join(sdkFolder, "go.mod")
	version, requirements := requirementsOf(f[sdkMod])
	f[sdkMod] = fmt.Sprintf("module %s\n\ngo %s\n\n%s", sdkModule, version, requirements)
	f["go.mod"] = fmt.Sprintf("module example/%s\n\ngo %s\n\nrequire %s v0.0.0\n\n%s\nreplace %[3]s => ./%[5]s\n",
		name, version, sdkModule, requirements, sdkFolder)
	f[".gitignore"] = fmt.Sprintf("/%s\n/%[1]s.exe\n", name)
	return f.add(sdk, "go.sum", "go.sum")
}

// requirementsOf returns a go.mod's version of Go, and a block that requires the
// SDK's dependencies at its versions.
func requirementsOf(goMod string) (version, block string) {
	var required []string
	for line := range strings.Lines(goMod) {
		switch words := strings.Fields(strings.TrimPrefix(line, "require ")); {
		case len(words) < 2:
		case words[0] == "go":
			version = words[1]
		case slices.Contains(sdkDependencies, words[0]):
			required = append(required, fmt.Sprintf("\t%s %s // indirect\n", words[0], words[1]))
		}
	}
	slices.Sort(required)
	return version, "require (\n" + strings.Join(required, "") + ")\n"
}

// addPythonSDK adds the SDK's package, and the contract that it loads.
func (f files) addPythonSDK(sdk fs.FS, _ string) error {
	contract, err := proto.Marshal(protodesc.ToFileDescriptorProto(pb.File_okfwiki_plugin_v1_plugin_proto))
	if err != nil {
		return err
	}
	f["okfwiki/contract.binpb"] = string(contract)
	f["requirements.txt"] = "grpcio>=1.51\nprotobuf>=4.21\n"
	f[".gitignore"] = "__pycache__/\n"
	if err := f.add(sdk, "LICENSE", "okfwiki/LICENSE"); err != nil {
		return err
	}
	return f.add(sdk, "pipeline/python/okfwiki", "okfwiki")
}
