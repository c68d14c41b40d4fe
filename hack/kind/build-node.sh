#!/usr/bin/env bash
# build-node.sh FOLDER writes node.tar there: the root file system of a kind node, made from packages and no registry.
set -euo pipefail
cd "$(dirname "$0")/../.."
source hack/kind/debian.sh
umask 022

# Newer releases of systemd and of the kubelet drop cgroup v1, which some machines still have.
debian=bookworm kubernetes=1.34.3 coredns=1.8.4

work=$(mktemp -d)
root=$work/root programs=$work/conda/bin

install_debian() {
	unpack_packages "$work/tools" "$(debian_release)" debootstrap
	# In namespaces of its own, so that its mounts end with it.
	DEBOOTSTRAP_DIR=$work/tools/usr/share/debootstrap unshare --mount --pid --uts --ipc --fork --kill-child \
		"$work/tools/usr/sbin/debootstrap" --variant=minbase \
		--include=systemd,dbus,containerd,runc,containernetworking-plugins,catatonit,iptables,nftables,iproute2,conntrack,procps,curl,jq \
		$debian "$root" "$(debian_mirror)" >"$work/debootstrap.log" || { tail "$work/debootstrap.log" && false; }
	rm -rf "$root"/var/cache/apt/archives/*.deb "$root"/var/lib/apt/lists/* "$root"/usr/share/{doc,man,locale}/*
}

install_kubernetes() {
	micromamba create --yes --quiet --prefix "$work/conda" --override-channels --channel conda-forge \
		kubernetes-{node,server,client}=$kubernetes coredns=$coredns
	ln -s "$(hack/tool.sh etcd)" "$programs/etcd"
	install "$programs"/{kubeadm,kubelet,kubectl} "$root/usr/bin"
}

# install_kind does what the Dockerfile of kind's base image does, and adds the files of hack/kind/node.
install_kind() {
	go mod download sigs.k8s.io/kind
	cp -r --no-preserve=mode "$(go list -m -f '{{.Dir}}' sigs.k8s.io/kind)"/images/base/files/{etc,kind,usr} hack/kind/node/* "$root"
	chmod 755 "$root"/usr/local/bin/* "$root"/kind/bin/*
	printf v%s $kubernetes >"$root/kind/version"
	mkdir -p "$root"/{etc/kubernetes/manifests,opt/cni/bin}
	cp "$root"/usr/lib/cni/{bridge,host-local,loopback,portmap} "$root/opt/cni/bin"
	ln -sf /lib/systemd/systemd "$root/sbin/init"
	ln -sf /usr/bin/containerd "$root/usr/local/bin/containerd"
	chroot "$root" sh -c "ctr oci spec | jq 'del(.process.rlimits)'" >"$root/etc/containerd/cri-base.json"

	rm -rf "$root"/lib/systemd/system/{multi-user,local-fs,basic,timers}.target.wants/* "$root"/etc/systemd/system/*.wants/* \
		"$root"/lib/systemd/system/sockets.target.wants/*{udev,initctl}* \
		"$root"/lib/systemd/system/sysinit.target.wants/systemd-tmpfiles-setup.service
	chroot "$root" systemctl --quiet enable kubelet containerd undo-mount-hacks
}

# spare_the_host turns off what would reach the machine from a privileged container, or needs CAP_SYS_RESOURCE.
spare_the_host() {
	echo ReadKMsg=no >>"$root/etc/systemd/journald.conf"
	chroot "$root" systemctl --quiet mask systemd-{binfmt,modules-load,sysctl,pstore}.service systemd-journald-audit.socket \
		proc-sys-fs-binfmt_misc.automount sys-kernel-{debug,tracing,config}.mount dev-hugepages.mount \
		sys-fs-fuse-connections.mount getty.target
	sed -i 's/restrict_oom_score_adj = false/restrict_oom_score_adj = true/' "$root/etc/containerd/config.toml"
	sed -i '/^OOMScoreAdjust/d; /^Limit/d' "$root/etc/systemd/system/containerd.service"
}

install_debian
install_kubernetes
install_kind
spare_the_host
unshare --mount --net --pid --fork --kill-child hack/kind/preload-images.sh "$root" "$programs"
tar --create --numeric-owner --file "$1/node.tar" --directory "$root" .
