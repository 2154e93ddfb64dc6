// Package okf is the node format: markdown under optional frontmatter.
//
// It parses a file, reads the keys that the wiki gives meaning to, matches
// rules, and edits frontmatter in place. It does no I/O, and it is the only
// package that knows YAML, TOML or the markdown parser.
package okf
