package okf

import "strings"

// salvage reads invalid frontmatter one top-level key at a time, so that a node
// with one bad line keeps its id and its source. A value that will not parse is
// taken as text, and what has no key of its own is returned as unread.
//
// It also points the fault at the first bad key: the parser tends to notice
// only further down, or to give no line at all.
func salvage(block string, fault *SyntaxError) (fields Fields, unread string) {
	chunks := topLevelChunks(block)
	if len(block) > MaxFrontmatterBytes || len(chunks) > maxKeys {
		chunks = []string{chunks[0], block[len(chunks[0]):]}
	}
	var rest strings.Builder
	line, located := 1, false
	for _, chunk := range chunks {
		parsed, err := ParseYAML(chunk)
		lines := strings.Count(chunk, "\n")
		if err != nil {
			parsed = asText(chunk)
			if !located && (fault.Line < line || fault.Line >= line+lines) {
				fault.Line = line
			}
			located = true
		}
		if len(parsed) == 1 && fields.index(parsed[0].Key) < 0 {
			fields = append(fields, parsed[0])
		} else if err != nil || len(parsed) > 0 {
			rest.WriteString(chunk)
		}
		line += lines
	}
	return fields, rest.String()
}

// topLevelChunks splits before each line that starts in the first column and is
// neither a comment nor a list entry.
func topLevelChunks(block string) []string {
	var chunks []string
	start, offset := 0, 0
	for line := range strings.Lines(block) {
		if offset > 0 && !strings.ContainsAny(line[:1], " \t\r\n#-") {
			chunks = append(chunks, block[start:offset])
			start = offset
		}
		offset += len(line)
	}
	return append(chunks, block[start:])
}

// asText reads "key: anything" on one line.
func asText(chunk string) Fields {
	key, value, found := strings.Cut(strings.TrimSpace(chunk), ": ")
	if !found || !isPlain(key) || len(key) > maxKeyBytes || strings.Contains(key, " ") || strings.ContainsAny(value, "\r\n") {
		return nil
	}
	return Fields{{key, Text(strings.TrimSpace(value))}}
}
