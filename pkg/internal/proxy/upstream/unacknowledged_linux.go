package upstream

import (
	"net"
	"syscall"

	"golang.org/x/sys/unix"
)

// limitUnacknowledged ends a connection whose pod has vanished without closing it, as with a node that dies. The kernel
// would otherwise repeat our request for a quarter of an hour. It does not suit requests with a body, which a pod may
// rightly leave unread for long.
func limitUnacknowledged(connection net.Conn) {
	if socket, isSocket := connection.(syscall.Conn); isSocket {
		if raw, err := socket.SyscallConn(); err == nil {
			_ = raw.Control(func(descriptor uintptr) {
				_ = unix.SetsockoptInt(int(descriptor), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, int((2 * dialTimeout).Milliseconds()))
			})
		}
	}
}
