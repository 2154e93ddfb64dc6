package program

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/charset"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// collect takes the markdown that the program printed or left, and its images.
func collect(printed []byte, output string) (imported stage.Import, err error) {
	files := os.DirFS(output)
	texts, images, err := readOutput(files)
	if err != nil {
		return imported, err
	}
	main := stage.Asset{Data: printed}
	if len(texts) > 0 { // what it printed was then only its progress
		main, imported.Diagnostics = chooseText(texts)
	}
	text, err := charset.Encoding{}.Decode(string(main.Data))
	if err != nil {
		return stage.Import{}, okf.Diagnostic{Code: "program-failed", Message: "the program's output " + err.Error(), Remedy: "have it write markdown in UTF-8"}
	} else if strings.TrimSpace(text) == "" {
		return stage.Import{}, okf.Diagnostic{Code: "no-text", Message: "the program found no text in it", Remedy: "list it in raw/.okfignore, or check that the command prints its result"}
	}
	text = okf.RewriteLinks(text, func(link okf.Link) string {
		beside := path.Join(path.Dir(main.Name), link.Target)
		if within, found := strings.CutPrefix(filepath.ToSlash(link.Target), filepath.ToSlash(output)+"/"); found {
			return within
		} else if _, err := fs.Stat(files, beside); err == nil {
			return beside
		}
		return link.Target
	})
	// The folder's name differs each time, and must not make the document do so.
	text = strings.ReplaceAll(text, output+string(filepath.Separator), "")
	imported.Documents, imported.Assets = []stage.ImportedDocument{{Markdown: text}}, images
	return imported, nil
}

func readOutput(files fs.FS) (texts, images []stage.Asset, err error) {
	room := int64(maxImagesMiB << 20)
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		isText := okf.IsMarkdown(name) || path.Ext(name) == ".txt"
		if err != nil || !entry.Type().IsRegular() || !isText && okf.ImageType(name) == "" {
			return err
		}
		if info, err := entry.Info(); err != nil {
			return err
		} else if room -= info.Size(); room < 0 || info.Size() > maxMarkdownMiB<<20 {
			return errTooLarge()
		}
		data, err := fs.ReadFile(files, name)
		if isText {
			texts = append(texts, stage.Asset{Name: name, Data: data})
		} else {
			images = append(images, stage.Asset{Name: name, Data: data})
		}
		return err
	})
	return texts, images, err
}

// chooseText prefers markdown to a .txt file, which beside it is likely a log.
func chooseText(texts []stage.Asset) (stage.Asset, []okf.Diagnostic) {
	if slices.ContainsFunc(texts, isMarkdown) {
		texts = slices.DeleteFunc(texts, func(text stage.Asset) bool { return !isMarkdown(text) })
	}
	last := texts[len(texts)-1]
	if len(texts) == 1 {
		return last, nil
	}
	return last, []okf.Diagnostic{{
		Severity: okf.SeverityWarning, Code: "left-out", Remedy: "have it write the whole document to one file",
		Message: fmt.Sprintf("the program left %d text files, and only %q was read", len(texts), last.Name),
	}}
}

func isMarkdown(file stage.Asset) bool { return okf.IsMarkdown(file.Name) }
