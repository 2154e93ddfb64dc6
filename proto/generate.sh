#!/bin/sh
# Lints the plugin contract and regenerates its Go code. Needs go and buf.
set -eu
cd "$(dirname "$0")"
buf lint
buf format --diff --exit-code
buf generate
