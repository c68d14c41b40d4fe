#!/usr/bin/env bash
# with-engine.sh COMMAND... runs a command beside a private Docker engine that has a node image for kind. Both are in
# namespaces of their own with no way out, so the command can download nothing. When it ends, so do all containers.
# with-engine.sh --check only says whether this machine can do that.
set -euo pipefail
shopt -s nullglob inherit_errexit
cd "$(dirname "$0")/../.."
source hack/kind/cache.sh

# missing prints the first thing that this machine lacks.
missing() {
	if ! grep -qsx ID=debian /etc/os-release; then
		echo Debian
	elif ((EUID != 0)); then
		echo root
	elif ! command -v micromamba >/dev/null; then
		echo micromamba
	elif ! unshare --mount --net --pid --cgroup --fork true; then
		echo the right to make namespaces
	elif [[ ! -w /sys/fs/cgroup ]]; then
		echo a writable /sys/fs/cgroup
	fi
}

# make_cgroups makes one in each hierarchy, and lists them in the run's folder.
make_cgroups() {
	local controllers path parent group
	while IFS=: read -r _ controllers path; do
		controllers=${controllers#name=}
		# A child of the caller's own, so that the caller's limits hold.
		parent=/sys/fs/cgroup/${controllers:-unified}$path
		# With cgroup v2 alone, the children of a cgroup that has processes get no controllers.
		[[ ! -e /sys/fs/cgroup/cgroup.controllers ]] || parent=/sys/fs/cgroup${path%/*}
		[[ -d $parent ]] || continue
		group=$parent/fleetgate-${run##*/}
		echo "$group" >>"$run/cgroups"
		mkdir "$group"
		[[ $controllers != cpuset ]] || cp "$parent"/cpuset.{cpus,mems} "$group"
	done </proc/self/cgroup
}

# remove RUN deletes a run's cgroups, once their processes have died, and its folder.
remove() {
	local group
	touch "$1/cgroups"
	while read -r group; do
		for _ in {1..300}; do
			[[ -d $group ]] || break
			find "$group" -depth -type d -exec rmdir {} + 2>/dev/null || sleep 0.2
		done
		[[ ! -d $group ]] || { echo "with-engine.sh: the cgroup $group is still in use" >&2 && return 1; }
	done <"$1/cgroups"
	rm -rf --one-file-system "$1"
}

finish() {
	trap '' INT TERM HUP
	# Mounts, links and firewall rules go with the namespaces.
	for job in $(jobs -p); do kill -KILL "$job" 2>/dev/null || true; done
	wait 2>/dev/null
	remove "$run"
}

if lack=$(missing) && [[ -n $lack ]]; then
	echo "kind needs Docker, and 'docker info' fails here. A private engine can take its place, for root on Debian" \
		"with micromamba, but this lacks $lack." >&2
	exit 1
fi
[[ $1 != --check ]] || exit 0

engine=$(cached engine hack/kind/build-engine.sh hack/kind/{build-engine,debian}.sh)
node=$(cached node hack/kind/build-node.sh hack/kind/{build-node.sh,preload-images.sh,node} hack/etcd/go.mod)

# A run holds a lock on its folder, so one without is left from a run that was killed.
for old in "$cache"/run-*; do
	if flock --nonblock "$old" true; then remove "$old"; fi
done
run=$(mktemp -d "$cache/run-XXXXXX")
exec 9<"$run"
flock 9
trap finish EXIT
make_cgroups

(
	while read -r group; do echo $BASHPID >"$group/cgroup.procs"; done <"$run/cgroups"
	exec setpriv --pdeathsig KILL unshare --mount --net --pid --ipc --uts --cgroup --fork --mount-proc --kill-child \
		hack/kind/run-engine.sh "$run" "$engine" "$node/node.tar" "$@"
) <&0 &
wait $!
