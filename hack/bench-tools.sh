#!/usr/bin/env bash
# Prints a folder that holds nginx, HAProxy, wrk and h2load from Debian, and Traefik from conda-forge.
# The packages are unpacked and not installed, so no service starts.
set -euo pipefail

cache=${FLEETGATE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/fleetgate}
traefik=3.7.1
tools=$cache/bench-proxy-$traefik

if [[ ! -e $tools/complete ]]; then
	for needed in apt-get micromamba; do
		command -v $needed >/dev/null || { echo "bench-tools.sh: $needed is missing; this needs Debian and micromamba" >&2 && exit 1; }
	done
	mkdir -p "$tools"/apt/{lists,archives}/partial
	apt=(apt-get -qq -o Debug::NoLocking=1 -o "Dir::State::Lists=$tools/apt/lists" -o "Dir::Cache=$tools/apt")
	"${apt[@]}" update >&2
	"${apt[@]}" install --yes --download-only --reinstall --no-install-recommends nginx haproxy wrk nghttp2-client >&2
	for package in "$tools"/apt/archives/*.deb; do
		dpkg -x "$package" "$tools"
	done
	micromamba create --yes --quiet --prefix "$tools/conda" --override-channels --channel conda-forge "traefik=$traefik" >&2
	rm -r "$tools/apt"
	touch "$tools/complete"
fi
echo "$tools"
