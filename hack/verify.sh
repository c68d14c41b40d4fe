#!/usr/bin/env bash
# Runs the generators on a copy of the working tree, and fails if that changes anything.
set -euo pipefail
cd "$(dirname "$0")/.."

go mod tidy -diff

copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
tar --exclude=./.git --exclude=./bin --exclude=./dist -cf - . | tar -xf - -C "$copy"
go generate -C "$copy" ./...
if ! diff -ru --exclude=.git --exclude=bin --exclude=dist . "$copy"; then
	echo "Generated files are out of date; run make generate." >&2
	exit 1
fi
