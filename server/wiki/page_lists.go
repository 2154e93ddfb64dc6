package wiki

const pageLibraryBytes = 16_000

// Paging is the argument of a request whose answer may come in parts.
type Paging struct {
	Cursor string `json:"cursor,omitempty" jsonschema:"The next_cursor of the last result."`
}

// Rest says how long a whole answer is, and how to get what a part leaves out.
type Rest struct {
	Total      int    `json:"total"`
	NextCursor string `json:"next_cursor,omitempty"`
}

func pageOfList[T any](request Paging, items []T) ([]T, Rest, error) {
	p, err := newPager(request.Cursor)
	if err != nil {
		return nil, Rest{}, err
	}
	page := append([]T{}, pageBySize(p, items, pageLibraryBytes)...)
	return page, Rest{len(items), p.cursor()}, nil
}

func listText[T any](title string, items []T, rest Rest, describe func(T) string) string {
	var t text
	t.line("%s in all: %d.", title, rest.Total)
	bullets(&t, title, items, describe)
	t.more(rest.NextCursor)
	return t.String()
}
