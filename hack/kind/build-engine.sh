#!/usr/bin/env bash
# build-engine.sh FOLDER unpacks a Docker engine and its client there.
set -euo pipefail
cd "$(dirname "$0")/../.."
source hack/kind/debian.sh

# Debian 12's Docker asks for every capability for a privileged container, and fails if the caller lacks one.
# Debian 13's does not, and also runs on Debian 12.
unpack_packages "$1" trixie docker.io docker-cli
unpack_packages "$1" "$(debian_release)" containerd runc busybox \
	iptables libip4tc2 libip6tc2 libxtables12 libnetfilter-conntrack3 libnfnetlink0 libnftnl11 libmnl0

# Installing the packages would make these links.
for name in ip{,6}tables{,-save,-restore}; do ln -sf xtables-nft-multi "$1/usr/sbin/$name"; done
# Debian 12 has busybox in /bin, and only /usr is used.
[[ ! -e $1/bin/busybox ]] || mv "$1/bin/busybox" "$1/usr/bin"
