package wire

import pb "github.com/okfwiki/okfwiki/proto/okfwiki/plugin/v1"

// EncodeParts lists a set of parts, in which bit n stands for part n+1.
func EncodeParts[Set ~uint32](set Set) []pb.Part {
	var parts []pb.Part
	for part := pb.Part(1); set != 0; part, set = part+1, set>>1 {
		if set&1 != 0 {
			parts = append(parts, part)
		}
	}
	return parts
}

// DecodeParts is the reverse of [EncodeParts].
func DecodeParts[Set ~uint32](parts []pb.Part) Set {
	var set Set
	for _, part := range parts {
		if part > 0 {
			set |= 1 << (part - 1)
		}
	}
	return set
}
