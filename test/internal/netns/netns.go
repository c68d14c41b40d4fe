// Package netns makes network namespaces for traffic tests.
//
// API servers refuse loopback endpoints, so pods and Services need other addresses. A namespace gives them any, and has
// no way out: nothing sent inside one reaches the machine's network, except through [Namespace.Forward].
//
// Making a namespace needs Linux, and root or [Elevate]. Elsewhere every constructor returns [ErrUnavailable].
package netns

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"runtime"
	"sync"

	"fleetgate.dev/fleetgate/test/internal/relay"
)

// ErrUnavailable means that this system or this user cannot make network namespaces.
var ErrUnavailable = errors.New("cannot make a network namespace")

// Namespace is a network namespace whose loopback interface is up.
type Namespace struct {
	handle *os.File
	closed chan struct{}
	once   sync.Once
}

// New makes a namespace.
func New() (*Namespace, error) {
	var handle *os.File
	err := onOwnThread(func() (err error) {
		handle, err = unshare()
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return &Namespace{handle: handle, closed: make(chan struct{})}, nil
}

// onOwnThread runs do on a thread that ends with it, so that no other goroutine inherits what it changes.
func onOwnThread(do func() error) error {
	result := make(chan error)
	go func() {
		runtime.LockOSThread()
		result <- do()
	}()
	return <-result
}

// Close ends forwarding and kills what Start started. The namespace goes with its last socket.
func (n *Namespace) Close() {
	n.once.Do(func() {
		close(n.closed)
		n.handle.Close()
	})
}

// Do runs a function inside the namespace, on a thread of its own. Sockets and processes that it makes stay inside.
// Goroutines that it starts are outside.
func (n *Namespace) Do(do func() error) error {
	return onOwnThread(func() error {
		if err := n.enter(); err != nil {
			return fmt.Errorf("enter a network namespace: %w", err)
		}
		return do()
	})
}

func inside[T any](n *Namespace, open func() (T, error)) (result T, err error) {
	err = n.Do(func() (err error) {
		result, err = open()
		return err
	})
	return result, err
}

// Listen is net.Listen inside the namespace.
func (n *Namespace) Listen(network, address string) (net.Listener, error) {
	return inside(n, func() (net.Listener, error) { return net.Listen(network, address) })
}

// ListenPacket is net.ListenPacket inside the namespace.
func (n *Namespace) ListenPacket(network, address string) (net.PacketConn, error) {
	return inside(n, func() (net.PacketConn, error) { return net.ListenPacket(network, address) })
}

// DialContext dials from inside the namespace. It takes no host name, because the resolver works outside.
func (n *Namespace) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	if _, err := netip.ParseAddrPort(address); err != nil {
		return nil, fmt.Errorf("dial %s in a network namespace: %w", address, err)
	}
	return inside(n, func() (net.Conn, error) { return new(net.Dialer).DialContext(ctx, network, address) })
}

// Start starts a command inside the namespace; the caller waits for it. Close kills it, as does this process's end.
func (n *Namespace) Start(command *exec.Cmd) error {
	started := make(chan error, 2)
	go func() {
		started <- n.Do(func() error {
			DieWithThread(command)
			if err := command.Start(); err != nil {
				return err
			}
			started <- nil
			<-n.closed
			_ = command.Process.Kill()
			return nil
		})
	}()
	return <-started
}

// Forward makes a TCP server on this process's loopback, such as an API server, reachable inside at the same address.
func (n *Namespace) Forward(address string) error {
	if parsed, err := netip.ParseAddrPort(address); err != nil || !parsed.Addr().IsLoopback() {
		return fmt.Errorf("forward %s: not a loopback address and port", address)
	}
	listener, err := n.Listen("tcp", address)
	if err != nil {
		return err
	}
	n.closeWith(listener)
	go relay.Accept(listener, func(client net.Conn) {
		relay.Stream(client, func() (net.Conn, error) { return net.Dial("tcp", address) })
	})
	return nil
}

func (n *Namespace) closeWith(closer io.Closer) {
	go func() {
		<-n.closed
		closer.Close()
	}()
}
