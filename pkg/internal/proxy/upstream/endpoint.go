package upstream

import (
	"slices"
	"sort"
	"sync"
	"time"
)

// Endpoint is one address, with its idle connections for direct round trips. All Services that list it share it.
type Endpoint struct {
	Address string
	client  *Client
	users   int

	mutex sync.Mutex
	// idle has the most recently used connection last.
	idle []*conn
	// sweep is set while there may be idle connections.
	sweep    *time.Timer
	released bool
}

// Acquire returns the Endpoint of an address, until Release.
func (c *Client) Acquire(address string) *Endpoint {
	e := c.endpoints[address]
	if e == nil {
		e = &Endpoint{Address: address, client: c}
		c.endpoints[address] = e
	}
	e.users++
	return e
}

// Release undoes one Acquire. After the last, requests still work, but their connections are not kept.
func (e *Endpoint) Release() {
	if e.users--; e.users > 0 {
		return
	}
	delete(e.client.endpoints, e.Address)
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.released = true
	e.closeOldest(len(e.idle))
}

// takeIdle returns nil if there is no connection that can be used.
func (e *Endpoint) takeIdle() *conn {
	for {
		e.mutex.Lock()
		last := len(e.idle) - 1
		if last < 0 {
			e.mutex.Unlock()
			return nil
		}
		taken := e.idle[last]
		e.idle[last], e.idle = nil, e.idle[:last]
		e.mutex.Unlock()
		if taken.isQuiet() {
			return taken
		}
		_ = taken.socket.Close()
	}
}

func (e *Endpoint) putIdle(c *conn) {
	c.idleSince = time.Now()
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.released || len(e.idle) >= maxIdle {
		_ = c.socket.Close()
		return
	}
	if e.idle = append(e.idle, c); e.sweep == nil {
		e.sweep = time.AfterFunc(idleTimeout/4, e.closeExpired)
	}
}

func (e *Endpoint) closeExpired() {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.closeOldest(sort.Search(len(e.idle), func(i int) bool { return time.Since(e.idle[i].idleSince) < idleTimeout }))
	if len(e.idle) > 0 {
		e.sweep.Reset(idleTimeout / 4)
	} else {
		e.sweep, e.idle = nil, nil
	}
}

func (e *Endpoint) closeOldest(count int) {
	for _, c := range e.idle[:count] {
		_ = c.socket.Close()
	}
	e.idle = slices.Delete(e.idle, 0, count)
}
