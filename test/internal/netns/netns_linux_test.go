package netns_test

import (
	"io"
	"log"
	"net"
	"net/netip"
	"os/exec"
	"strings"
	"testing"

	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/netns"
	"fleetgate.dev/fleetgate/test/internal/relay"
)

func TestMain(m *testing.M) {
	if err := netns.Elevate(); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

func newNamespace(t *testing.T) *netns.Namespace {
	t.Helper()
	n, err := netns.New()
	expect.Must(t, err)
	t.Cleanup(n.Close)
	return n
}

// serve answers each connection with its client's IP address, and returns where it listens.
func serve(t *testing.T, listen func(network, address string) (net.Listener, error), address string) string {
	t.Helper()
	listener, err := listen("tcp", address)
	expect.Must(t, err)
	t.Cleanup(func() { listener.Close() })
	go relay.Accept(listener, func(conn net.Conn) { _, _ = io.WriteString(conn, conn.RemoteAddr().(*net.TCPAddr).IP.String()) })
	return listener.Addr().String()
}

func ask(t *testing.T, from *netns.Namespace, address string) string {
	conn, err := from.DialContext(t.Context(), "tcp", address)
	if err != nil {
		return err.Error()
	}
	defer conn.Close()
	answer, _ := io.ReadAll(conn)
	return string(answer)
}

func TestAddressesStayInsideTheirNamespace(t *testing.T) {
	one, other := newNamespace(t), newNamespace(t)
	expect.Must(t, one.AddAddresses("10.1.0.0/16", "10.2.0.1"))
	for _, address := range []string{"10.1.2.3:80", "10.2.0.1:80"} {
		if answer := ask(t, one, serve(t, one.Listen, address)); !strings.HasPrefix(answer, "10.") {
			t.Errorf("inside: %s", answer)
		}
		if answer := ask(t, other, address); !strings.Contains(answer, "unreachable") {
			t.Errorf("from another namespace: %s", answer)
		}
	}
}

func TestOnlyForwardedServersAreReachable(t *testing.T) {
	n, address := newNamespace(t), serve(t, net.Listen, "127.0.0.1:0")
	if answer := ask(t, n, address); !strings.Contains(answer, "refused") {
		t.Errorf("before forwarding: %s", answer)
	}
	expect.Must(t, n.Forward(address))
	if answer := ask(t, n, address); answer != "127.0.0.1" {
		t.Errorf("after forwarding: %s", answer)
	}
}

func TestGuestsReachEachOtherThroughTheirRouter(t *testing.T) {
	router, a, b := newNamespace(t), newNamespace(t), newNamespace(t)
	gateway := netip.MustParseAddr("10.1.0.1")
	expect.Must(t, router.Attach(a, netip.MustParseAddr("10.1.0.2"), gateway))
	expect.Must(t, router.Attach(b, netip.MustParseAddr("10.1.0.3"), gateway))
	if answer := ask(t, a, serve(t, b.Listen, "10.1.0.3:80")); answer != "10.1.0.2" {
		t.Errorf("the server saw %s", answer)
	}
}

func TestCommandsRunInsideUntilClose(t *testing.T) {
	n := newNamespace(t)
	expect.Must(t, n.AddAddresses("10.9.8.7"))
	expect.Must(t, n.Do(exec.Command("grep", "-q", "10.9.8.7", "/proc/net/fib_trie").Run))
	command := exec.Command("sleep", "600")
	expect.Must(t, n.Start(command))
	n.Close()
	if err := command.Wait(); err == nil || !strings.Contains(err.Error(), "killed") {
		t.Errorf("the command ended with %v", err)
	}
	if n.Do(func() error { return nil }) == nil {
		t.Error("a closed namespace can still be entered")
	}
}
