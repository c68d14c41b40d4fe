package fleet

import (
	"net"
	"sync"
	"time"
)

type faults struct {
	cut, stalled bool
	delay        time.Duration
}

// link is a listener whose connections can be made to fail as a network's do.
type link struct {
	net.Listener
	changed *sync.Cond
	faults  faults
	open    map[*linkConn]bool
}

func newLink(listener net.Listener) *link {
	return &link{Listener: listener, changed: sync.NewCond(&sync.Mutex{}), open: map[*linkConn]bool{}}
}

// Cut closes every connection, and each new one at once.
func (l *link) Cut() {
	l.set(faults{cut: true})
	l.Drop()
}

// Stall keeps connections open and accepts new ones, but lets no byte pass.
func (l *link) Stall() { l.set(faults{stalled: true}) }

// Slow delays each piece of data, in both directions.
func (l *link) Slow(delay time.Duration) { l.set(faults{delay: delay}) }

// Drop closes the connections that are open now, and so ends their watches.
func (l *link) Drop() {
	l.changed.L.Lock()
	defer l.changed.L.Unlock()
	for conn := range l.open {
		_ = conn.Conn.Close()
	}
	clear(l.open)
	l.changed.Broadcast()
}

// Connections returns the number of open connections.
func (l *link) Connections() int {
	l.changed.L.Lock()
	defer l.changed.L.Unlock()
	return len(l.open)
}

func (l *link) set(f faults) {
	l.changed.L.Lock()
	defer l.changed.L.Unlock()
	l.faults = f
	l.changed.Broadcast()
}

func (l *link) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	conn := &linkConn{Conn: accepted, link: l}
	l.changed.L.Lock()
	defer l.changed.L.Unlock()
	if l.faults.cut {
		_ = accepted.Close()
	} else {
		l.open[conn] = true
	}
	return conn, nil
}

type linkConn struct {
	net.Conn
	link *link
}

func (c *linkConn) hold() {
	l := c.link
	l.changed.L.Lock()
	for l.faults.stalled && l.open[c] {
		l.changed.Wait()
	}
	delay := l.faults.delay
	l.changed.L.Unlock()
	time.Sleep(delay)
}

func (c *linkConn) Read(data []byte) (int, error) {
	n, err := c.Conn.Read(data)
	c.hold()
	return n, err
}

func (c *linkConn) Write(data []byte) (int, error) {
	c.hold()
	return c.Conn.Write(data)
}

func (c *linkConn) Close() error {
	c.link.changed.L.Lock()
	defer c.link.changed.L.Unlock()
	delete(c.link.open, c)
	c.link.changed.Broadcast()
	return c.Conn.Close()
}
