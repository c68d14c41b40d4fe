#!/usr/bin/env bash
# run-engine.sh RUN ENGINE NODE.tar COMMAND... is process 1 of the namespaces that with-engine.sh makes.
set -euo pipefail
run=$1 engine=$2 node=$3
shift 3
if (($$ != 1)); then
	echo "run-engine.sh changes mounts, so only with-engine.sh may run it" >&2
	exit 2
fi

# mount_sys replaces /sys with one that shows these namespaces' links and cgroups.
mount_sys() {
	local controllers name
	umount --recursive /sys
	mount -t sysfs sysfs /sys
	if [[ $(</proc/self/cgroup) == 0::/ ]]; then
		mount -t cgroup2 cgroup2 /sys/fs/cgroup
		# Only a cgroup without processes can pass its controllers on.
		mkdir /sys/fs/cgroup/init
		echo $$ >/sys/fs/cgroup/init/cgroup.procs
		for name in $(</sys/fs/cgroup/cgroup.controllers); do echo "+$name" >/sys/fs/cgroup/cgroup.subtree_control; done
		return
	fi
	mount -t tmpfs -o mode=755 tmpfs /sys/fs/cgroup
	while IFS=: read -r _ controllers _; do
		name=${controllers#name=}
		mkdir "/sys/fs/cgroup/${name:-unified}"
		case $controllers in
		'') mount -t cgroup2 cgroup2 /sys/fs/cgroup/unified ;;
		name=*) mount -t cgroup -o "none,$controllers" cgroup "/sys/fs/cgroup/$name" ;;
		*) mount -t cgroup -o "$controllers" cgroup "/sys/fs/cgroup/$name" ;;
		esac
	done </proc/self/cgroup
}

# overlay FOLDER LAYERS shows the layers at /FOLDER, and keeps what is written there in the run's folder.
overlay() {
	mkdir -p "$run/$1"/{upper,work}
	mount -t overlay -o "lowerdir=$2,upperdir=$run/$1/upper,workdir=$run/$1/work" overlay "/$1"
}

mount_sys
for folder in kernel vm fs; do mount -o bind,ro /proc/sys/$folder /proc/sys/$folder; done
overlay usr "$engine/usr:/usr"
overlay etc /etc
overlay opt /opt
mount -t tmpfs tmpfs /run
mount --make-rshared /
busybox ip link set lo up
rm -rf /etc/resolv.conf /etc/docker
echo 'nameserver 127.0.0.1' >/etc/resolv.conf

env -i PATH=/usr/sbin:/usr/bin setsid dockerd --data-root "$run/docker" --storage-driver overlay2 \
	--exec-opt native.cgroupdriver=cgroupfs --bridge none </dev/null >"$run/dockerd.log" 2>&1 &
dockerd=$!

mkdir -m 1777 "$run/tmp"
unset DOCKER_HOST DOCKER_CONTEXT
export DOCKER_CONFIG=$run/client TMPDIR=$run/tmp GOPROXY=off FLEETGATE_KIND_NODE_IMAGE=fleetgate.local/node
until docker info >/dev/null 2>&1; do
	if ! kill -0 $dockerd 2>/dev/null || ((SECONDS > 300)); then
		echo "The private Docker engine did not start:" >&2
		tail "$run/dockerd.log" >&2
		exit 1
	fi
	sleep 0.2
done
docker import --change 'ENV container=docker PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin' \
	--change 'STOPSIGNAL SIGRTMIN+3' --change 'ENTRYPOINT ["/usr/local/bin/guarded-entrypoint", "/sbin/init"]' \
	"$node" $FLEETGATE_KIND_NODE_IMAGE >/dev/null

# Not exec: process 1 has to reap orphans, which bash does.
"$@"
exit
