package wire

import (
	"github.com/okfwiki/okfwiki/pipeline/okf"
	pb "github.com/okfwiki/okfwiki/proto/okfwiki/plugin/v1"
)

// EncodeFields returns the messages for the fields.
func EncodeFields(fields okf.Fields) []*pb.Field {
	return Each(fields, func(f okf.Field) *pb.Field {
		return &pb.Field{Key: f.Key, Value: encodeValue(f.Value)}
	})
}

// DecodeFields is the reverse of [EncodeFields].
func DecodeFields(fields []*pb.Field) okf.Fields {
	return Each(fields, func(f *pb.Field) okf.Field {
		return okf.Field{Key: f.GetKey(), Value: decodeValue(f.GetValue())}
	})
}

func encodeValue(v okf.Value) *pb.Value {
	switch v.Kind {
	case okf.KindText:
		return &pb.Value{Kind: &pb.Value_Text{Text: v.Text}}
	case okf.KindLiteral:
		return &pb.Value{Kind: &pb.Value_Literal{Literal: v.Text}}
	case okf.KindList:
		return &pb.Value{Kind: &pb.Value_List{List: &pb.List{Items: Each(v.Items, encodeValue)}}}
	case okf.KindMap:
		return &pb.Value{Kind: &pb.Value_Map{Map: &pb.Map{Fields: EncodeFields(v.Fields)}}}
	default:
		return &pb.Value{Kind: &pb.Value_Null{Null: v.Text}}
	}
}

func decodeValue(v *pb.Value) okf.Value {
	switch kind := v.GetKind().(type) {
	case *pb.Value_Text:
		return okf.Text(kind.Text)
	case *pb.Value_Literal:
		return okf.Literal(kind.Literal)
	case *pb.Value_List:
		return okf.List(Each(kind.List.GetItems(), decodeValue)...)
	case *pb.Value_Map:
		return okf.Map(DecodeFields(kind.Map.GetFields())...)
	default:
		return okf.Value{Kind: okf.KindNull, Text: v.GetNull()}
	}
}
