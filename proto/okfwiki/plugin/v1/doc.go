// Package pluginv1 is version 1 of the contract between okfwiki and its
// plugins, generated from plugin.proto by proto/generate.sh. Plugins in Go use
// package stage, which hides it.
package pluginv1
