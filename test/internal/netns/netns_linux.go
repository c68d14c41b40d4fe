package netns

import (
	"fmt"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"github.com/vishvananda/netlink"
	"golang.org/x/sys/unix"
)

// loopbackIndex is the index of lo in every namespace.
const loopbackIndex = 1

func loopback() netlink.Link {
	return &netlink.Device{LinkAttrs: netlink.LinkAttrs{Index: loopbackIndex, Name: "lo"}}
}

func unshare() (*os.File, error) {
	if err := unix.Unshare(unix.CLONE_NEWNET); err != nil {
		return nil, err
	}
	return openCurrent()
}

func openCurrent() (*os.File, error) {
	if err := netlink.LinkSetUp(loopback()); err != nil {
		return nil, err
	}
	return os.Open("/proc/thread-self/ns/net")
}

// enter holds the handle open while it is used, so that a closed namespace is an error and never another namespace.
func (n *Namespace) enter() error {
	raw, err := n.handle.SyscallConn()
	if err != nil {
		return err
	}
	if closed := raw.Control(func(fd uintptr) { err = unix.Setns(int(fd), unix.CLONE_NEWNET) }); closed != nil {
		return closed
	}
	return err
}

// DieWithThread has the kernel kill a command when the thread that starts it ends.
func DieWithThread(command *exec.Cmd) {
	if command.SysProcAttr == nil {
		command.SysProcAttr = new(syscall.SysProcAttr)
	}
	command.SysProcAttr.Pdeathsig = syscall.SIGKILL
}

// AddAddresses makes IP addresses, or whole IPv4 CIDRs, local to the namespace: one can listen on them and dial them.
func (n *Namespace) AddAddresses(addresses ...string) error {
	return n.Do(func() error {
		for _, text := range addresses {
			prefix, err := netip.ParsePrefix(text)
			if address, notSingle := netip.ParseAddr(text); notSingle == nil {
				prefix, err = netip.PrefixFrom(address, address.BitLen()), nil
			}
			if err == nil {
				err = netlink.AddrReplace(loopback(), &netlink.Addr{IPNet: ipNet(prefix), Flags: unix.IFA_F_NODAD})
			}
			if err != nil {
				return fmt.Errorf("add address %s: %w", text, err)
			}
		}
		return nil
	})
}

// Sysctl sets one of the namespace's own settings, such as net.ipv4.ip_unprivileged_port_start.
func (n *Namespace) Sysctl(name, value string) error {
	if !strings.HasPrefix(name, "net.") {
		return fmt.Errorf("sysctl %s does not belong to a network namespace", name)
	}
	return n.Do(func() error { return os.WriteFile("/proc/sys/"+strings.ReplaceAll(name, ".", "/"), []byte(value), 0) })
}

// Attach links another namespace to this one, which becomes its router. Both addresses are IPv4.
func (n *Namespace) Attach(guest *Namespace, address, router netip.Addr) error {
	name := fmt.Sprintf("veth%x", address.AsSlice())
	err := n.Do(func() error {
		pair := netlink.NewVeth(netlink.NewLinkAttrs())
		pair.Name, pair.PeerName, pair.PeerNamespace = name, "eth0", netlink.NsFd(guest.handle.Fd())
		if err := netlink.LinkAdd(pair); err != nil {
			return err
		}
		return configure(name, router, address, false)
	})
	if err == nil {
		err = guest.Do(func() error { return configure("eth0", address, router, true) })
	}
	if err != nil {
		return fmt.Errorf("attach %s: %w", address, err)
	}
	return n.Sysctl("net.ipv4.ip_forward", "1")
}

// configure brings up one end of a point-to-point link.
func configure(name string, local, peer netip.Addr, isDefaultRoute bool) error {
	link, err := netlink.LinkByName(name)
	if err != nil {
		return err
	}
	address := &netlink.Addr{IPNet: ipNet(netip.PrefixFrom(local, 32)), Peer: ipNet(netip.PrefixFrom(peer, 32))}
	if err := netlink.AddrAdd(link, address); err != nil {
		return err
	}
	if err := netlink.LinkSetUp(link); err != nil || !isDefaultRoute {
		return err
	}
	return netlink.RouteAdd(&netlink.Route{LinkIndex: link.Attrs().Index, Gw: peer.AsSlice()})
}

func ipNet(prefix netip.Prefix) *net.IPNet {
	return &net.IPNet{IP: prefix.Addr().AsSlice(), Mask: net.CIDRMask(prefix.Bits(), prefix.Addr().BitLen())}
}
