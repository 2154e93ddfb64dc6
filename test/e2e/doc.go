// Package e2e tests the built okfwiki binary from outside, as its users meet it:
// through files, the command line and the official MCP client. It imports none
// of the product's code, so that a change of the interface fails a test.
package e2e
