package wiki

import "context"

type userKey struct{}

// WithUser returns a context whose findings and commits carry a person's name.
func WithUser(ctx context.Context, name string) context.Context {
	return context.WithValue(ctx, userKey{}, name)
}

// UserOf returns the name that [WithUser] gave, or "".
func UserOf(ctx context.Context) string {
	name, _ := ctx.Value(userKey{}).(string)
	return name
}
