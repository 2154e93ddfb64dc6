// Package stage is the SDK for okfwiki's plugins: a [Stage] proposes changes to
// documents, and an [Importer] turns other formats into markdown.
//
// A plugin is a program whose main function calls Serve on one of them before
// it prints anything. The host starts it, sends it all that it needs, and does
// all the writing.
package stage
