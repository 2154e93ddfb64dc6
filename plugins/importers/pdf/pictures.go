package pdf

import (
	"crypto/sha256"
	"fmt"

	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/plugins/importers/pdf/engine"
)

// The limits of one file's pictures. Those past them are left out.
const (
	maxPictures          = 500
	maxPicturesMiB       = 64
	maxPictureMegapixels = 40
	maxDecodedMegapixels = 200 // which bounds the time. JPEGs are not decoded
	// A picture that is on this many pages is a logo or an ornament.
	ornamentPages = 3
)

// takePictures shows each picture where it first appears. It also returns the indexes of the pages that lost one.
func (r *reading) takePictures(document *engine.Document) (assets []stage.Asset, lost []int) {
	wanted := r.wantedPictures()
	size, decoded := 0, 0.0
	for i, page := range r.found {
		for _, picture := range page.Pictures {
			if !wanted[picture.Sum] {
				continue
			}
			delete(wanted, picture.Sum)
			var file []byte
			extension, megapixels := "", float64(picture.Width)*float64(picture.Height)/1e6
			if len(assets) < maxPictures && megapixels <= maxPictureMegapixels && decoded < maxDecodedMegapixels {
				if file, extension = document.Picture(i, picture); extension != ".jpg" {
					decoded += megapixels
				}
			}
			if len(file) == 0 || size+len(file) > maxPicturesMiB<<20 {
				lost = append(lost, i)
				continue
			}
			name := fmt.Sprintf("image-%d%s", len(assets)+1, extension)
			assets, size = append(assets, stage.Asset{Name: name, Data: file}), size+len(file)
			r.pages[i].AddImage(picture.Box, name)
		}
	}
	return assets, lost
}

func (r *reading) wantedPictures() map[[sha256.Size]byte]bool {
	type sightings struct{ pages, last int }
	seen, wanted := map[[sha256.Size]byte]sightings{}, map[[sha256.Size]byte]bool{}
	for i, page := range r.found {
		for _, picture := range page.Pictures {
			if s := seen[picture.Sum]; s.pages == 0 || s.last != i {
				seen[picture.Sum], wanted[picture.Sum] = sightings{s.pages + 1, i}, s.pages+1 < ornamentPages
			}
		}
	}
	return wanted
}
