#!/usr/bin/env bash
# Prints a folder that holds kube-apiserver, kube-controller-manager, kubectl and etcd, installing them first if need be.
set -euo pipefail

hack=$(cd "$(dirname "$0")" && pwd)
cache=${FLEETGATE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/fleetgate}
version=1.34.3
programs=(kube-apiserver kube-controller-manager kubectl etcd)

# missing prints the programs that a folder lacks.
missing() {
	for program in "${programs[@]}"; do
		[[ -x $1/$program ]] || printf ' %s' "$program"
	done
}

from_conda() {
	local prefix=$cache/kubernetes-$version etcd
	if [[ ! -x $prefix/bin/kube-apiserver || ! -x $prefix/bin/kubectl ]]; then
		micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
			"kubernetes-server=$version" "kubernetes-client=$version"
	fi
	etcd=$("$hack/tool.sh" etcd)
	ln -sf "$prefix"/bin/{kube-apiserver,kube-controller-manager,kubectl} "$etcd" "$assets"
}

from_envtest() {
	local setup folder url
	setup=$("$hack/tool.sh" setup-envtest)
	folder=$("$setup" use "${version%.*}.x" --bin-dir "$cache/envtest" --print path)
	ln -sf "$folder"/{kube-apiserver,kubectl,etcd} "$assets"

	# envtest's archives lack the controller manager, which Kubernetes releases for Linux only.
	[[ $(go env GOHOSTOS) == linux ]] || return 0
	url=https://dl.k8s.io/release/v$version/bin/linux/$(go env GOHOSTARCH)/kube-controller-manager
	curl -fsSL -o "$assets/download" "$url"
	echo "$(curl -fsSL "$url.sha256")  $assets/download" | sha256sum --check --quiet
	chmod +x "$assets/download"
	mv "$assets/download" "$assets/kube-controller-manager"
}

assets=${KUBEBUILDER_ASSETS:-$cache/assets-$version}
if [[ -z ${KUBEBUILDER_ASSETS:-} && -n $(missing "$assets") ]]; then
	echo "Installing Kubernetes $version in $cache" >&2
	mkdir -p "$assets"
	if command -v micromamba >/dev/null; then from_conda >&2; else from_envtest >&2; fi
fi

case $(missing "$assets") in
'') ;;
' kube-controller-manager') echo "assets.sh: $assets lacks kube-controller-manager; the tests that need it will fail" >&2 ;;
*)
	echo "assets.sh: $assets lacks$(missing "$assets"); unset KUBEBUILDER_ASSETS to have them installed" >&2
	exit 1
	;;
esac
echo "$assets"
