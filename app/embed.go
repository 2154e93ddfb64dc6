// Package app holds the built pages of the wiki's MCP App, whose TypeScript is in
// src/. They are committed, so that building okfwiki needs no Node.
package app

import _ "embed"

// ThemeSlot is the empty element in which a page takes the theme's stylesheet.
const ThemeSlot = `<style id="theme"></style>`

// Page is the app, as one self-contained document.
//
//go:embed dist/app.html
var Page string

// HostPage runs the app in a browser, in place of a chat host.
//
//go:embed dist/host.html
var HostPage string

// DefaultDesign is the look of a wiki that has no DESIGN.md.
//
//go:embed designs/fieldnotes.md
var DefaultDesign string
