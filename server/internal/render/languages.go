package render

import (
	"strings"
	"sync"
)

// A language is as much of a syntax as colouring needs.
type language struct {
	comments        []string // pairs of opening and closing mark
	quotes          string
	keywords, types map[string]bool
	// prose is true where bare words are data: they may hold hyphens and apostrophes.
	prose bool
	// keys colours what stands before : or =, and tags what stands after <.
	keys, tags bool
}

func words(list string) map[string]bool {
	found := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		found[word] = true
	}
	return found
}

var languages = sync.OnceValue(func() map[string]*language {
	const (
		flow    = "if else for while return break continue true false "
		objects = flow + "do switch case default class new this try catch finally throw import static const enum null public private protected "
		sql     = `select from where and or not in is null as on join left right inner outer full cross group order by having limit offset union all
			distinct insert into values update set delete create alter drop table view index primary foreign key references with case when then
			else end between like exists asc desc over partition begin commit rollback grant true false`
	)
	slashes, hash := []string{"//", "\n", "/*", "*/"}, []string{"#", "\n"}
	byName := map[string]*language{}
	for names, l := range map[string]*language{
		"go golang": {
			comments: slashes, quotes: "\"'`",
			keywords: words(flow + "switch case default chan const defer fallthrough func go goto import interface map nil package range select struct type var"),
			types:    words("any bool byte error float32 float64 int int32 int64 rune string uint uint8 uint32 uint64"),
		},
		"js javascript jsx mjs cjs ts typescript tsx": {
			comments: slashes, quotes: "\"'`",
			keywords: words(objects + "as async await delete export extends from function implements in instanceof interface let of readonly super type typeof undefined var void yield"),
			types:    words("any bigint boolean never number string unknown"),
		},
		"c h cpp c++ cc hpp java cs csharp c# dart groovy proto protobuf": {
			comments: slashes, quotes: `"'`,
			keywords: words(objects + `abstract async auto await define extends extern final implements include interface message namespace nullptr
				override package repeated rpc service sizeof struct super template throws typedef using var virtual`),
			types: words("bool boolean byte bytes char double float int int32 int64 long short size_t string unsigned void"),
		},
		"kotlin kt scala swift": {
			comments: slashes, quotes: `"'`,
			keywords: words(objects + "as def extension fun func guard in init interface is let match nil object override package protocol self struct trait val var when"),
		},
		"rust rs": {
			comments: slashes, quotes: `"`,
			keywords: words(flow + "as async await const crate dyn enum fn impl in let loop match mod move mut pub ref self static struct trait type unsafe use where"),
			types:    words("bool char f32 f64 i32 i64 str u8 u16 u32 u64 usize"),
		},
		"php": {comments: slashes, quotes: `"'`, keywords: words(objects + "as echo elseif extends fn foreach function implements namespace use")},
		"python py python3": {
			comments: hash, quotes: `"'`,
			keywords: words(flow + "True False None and as assert async await class def del elif except finally from global import in is lambda not or pass raise try with yield"),
			types:    words("bool bytes dict float int list set str tuple"),
		},
		"ruby rb elixir": {
			comments: hash, quotes: `"'`,
			keywords: words(flow + "and begin case class def defmodule do elsif end ensure fn in module nil not or require rescue self then unless until when yield"),
		},
		"sh bash zsh shell console shell-session fish powershell ps1 make makefile": {
			comments: hash, quotes: `"'`, prose: true,
			keywords: words("if then elif else fi for while until do done case esac in function return export local source sudo"),
		},
		"dockerfile docker": {
			comments: hash, quotes: `"'`, prose: true,
			keywords: words("ADD ARG AS CMD COPY ENTRYPOINT ENV EXPOSE FROM HEALTHCHECK LABEL RUN USER VOLUME WORKDIR"),
		},
		"sql mysql postgres postgresql sqlite": {comments: []string{"--", "\n", "/*", "*/"}, quotes: `'"`, keywords: words(sql + " " + strings.ToUpper(sql))},
		"json jsonc json5 jsonl":               {comments: slashes, quotes: `"`, keys: true, keywords: words("true false null")},
		"yaml yml toml ini env properties hcl terraform tf graphql": {
			comments: hash, quotes: `"'`, prose: true, keys: true, keywords: words("true false null"),
		},
		"css scss less":           {comments: slashes[2:], quotes: `"'`, prose: true, keys: true},
		"html xml svg vue svelte": {comments: []string{"<!--", "-->"}, quotes: `"`, prose: true, keys: true, tags: true},
	} {
		for name := range strings.FieldsSeq(names) {
			byName[name] = l
		}
	}
	return byName
})
