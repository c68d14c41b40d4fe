# shellcheck shell=bash
# The folder that keeps what the kind tests build, beside the tools of hack/tool.sh.

cache=${FLEETGATE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/fleetgate}/kind

# cached NAME BUILDER INPUT... prints a folder that BUILDER FOLDER has filled. It is built again when a file in the INPUT
# paths changes. The builder gets a TMPDIR of its own, and a build that fails or is interrupted leaves nothing.
cached() (
	local name=$1 builder=$2 digest folder
	shift 2
	digest=$(find "$@" -type f | LC_ALL=C sort | xargs cat | git hash-object --stdin)
	folder=$cache/$name-${digest:0:12}
	mkdir -p "$cache"
	exec 8>"$cache/$name.lock"
	flock 8
	if [[ ! -d $folder ]]; then
		echo "Building $folder" >&2
		export TMPDIR=$cache/$name.building
		trap 'rm -rf "$TMPDIR"' EXIT
		rm -rf "$TMPDIR"
		mkdir -p "$TMPDIR/result"
		"$builder" "$TMPDIR/result" >&2 8>&-
		mv "$TMPDIR/result" "$folder"
	fi
	echo "$folder"
)
