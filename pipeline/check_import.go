package pipeline

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/pipeline/internal/wire"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// CheckImport holds an import that did not come through a plugin's process to the
// contract: its names are distinct relative paths, and its markdown is UTF-8.
func CheckImport(imported stage.Import) error {
	names := wire.Names{}
	for _, document := range imported.Documents {
		if err := names.Claim(document.Name, true); err != nil {
			return err
		}
		if !utf8.ValidString(document.Markdown) {
			return fmt.Errorf("the markdown of the document %.200q is not UTF-8", document.Name)
		}
	}
	for _, asset := range slices.Concat(imported.Assets, imported.Files) {
		if err := names.Claim(asset.Name, false); err != nil {
			return err
		}
	}
	return nil
}
