#!/usr/bin/env bash
# preload-images.sh ROOT PROGRAMS makes the images that kubeadm asks for from a folder of programs, and stores them in
# the containerd of a node's root file system. build-node.sh runs it in namespaces of its own.
set -euo pipefail
root=$1 programs=$2
work=$(mktemp -d)
cd "$work"
architecture=$(chroot "$root" dpkg --print-architecture)
libraries=/usr/lib/$(uname -m)-linux-gnu
names=$("$programs/kubeadm" config images list --kubernetes-version "$(<"$root/kind/version")")

# copy LAYER PATH... copies the node's files into a layer, with links resolved.
copy() {
	mkdir -p "$1"
	chroot "$root" tar --create --dereference --hard-dereference --directory / "${@:2}" | tar --extract --directory "$1"
}

# copy_libraries LAYER PROGRAM... copies the shared libraries that the node's programs need.
copy_libraries() {
	local needed
	mapfile -t needed < <(chroot "$root" ldd "${@:2}" | sed -nE 's#.*[[:space:]]/([^ ]+) \(0x.*#\1#p' | sort -u)
	copy "$1" "${needed[@]}"
}

# import NAME COMMAND LAYER... stores an image, by way of an archive like that of docker save.
import() {
	local name=$1 command=$2 layer digest digests='' files=''
	mkdir archive
	for layer in "${@:3}"; do
		tar --create --dereference --sort=name --mtime=@0 --numeric-owner --file "archive/$layer.tar" --directory "$layer" .
		digest=$(sha256sum <"archive/$layer.tar")
		digests+=,\"sha256:${digest%% *}\" files+=,\"$layer.tar\"
	done
	cat >archive/config.json <<-JSON
		{"architecture": "$architecture", "os": "linux", "rootfs": {"type": "layers", "diff_ids": [${digests#,}]},
		 "config": {"Entrypoint": $command, "Env": ["PATH=/usr/local/bin:/usr/sbin:/usr/bin"]}}
	JSON
	cat >archive/manifest.json <<-JSON
		[{"Config": "config.json", "RepoTags": ["$(grep "/$name:" <<<"$names")"], "Layers": [${files#,}]}]
	JSON
	(cd archive && tar --create -- *) | chroot "$root" ctr --namespace k8s.io images import --no-unpack -
	rm -r archive
}

# import_program NAME LAYER... stores the image of one of PROGRAMS.
import_program() {
	mkdir -p "$1/usr/local/bin"
	ln -s "$programs/$1" "$1/usr/local/bin"
	import "$1" "[\"$1\"]" libc "${@:2}" "$1"
}

mount -t proc proc "$root/proc"
mount -t tmpfs tmpfs "$root/run"
mount --bind /dev "$root/dev"
printf 'version = 2\ndisabled_plugins = ["io.containerd.grpc.v1.cri"]\n' >"$root/run/import.toml"
chroot "$root" containerd --config /run/import.toml --log-level fatal &
containerd=$!
until [[ -S $root/run/containerd/containerd.sock ]]; do
	kill -0 $containerd
	sleep 0.1
done

copy_libraries libc /usr/bin/kubelet
copy libc "${libraries#/usr/}"/lib{pthread.so.0,dl.so.2,resolv.so.2,m.so.6,rt.so.1}
mkdir -m 1777 libc/tmp
for program in kube-apiserver kube-controller-manager kube-scheduler etcd coredns; do import_program $program; done

copy iptables usr/sbin/{ip{,6}tables{,-save,-restore},nft} "${libraries#/}/xtables"
copy_libraries iptables /usr/sbin/{xtables-nft-multi,nft}
import_program kube-proxy iptables

copy pause usr/bin/catatonit
import pause '["catatonit", "-P"]' pause
sed -i "s#sandbox_image = .*#sandbox_image = \"$(grep /pause: <<<"$names")\"#" "$root/etc/containerd/config.toml"

kill $containerd
wait
