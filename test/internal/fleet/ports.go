package fleet

import (
	"fmt"
	"math/rand/v2"
	"net"
	"strconv"
	"sync"
)

// These ports are below those that kernels pick themselves.
const firstPort, blocks, blockSize = 12000, 180, 100

// ports hands out blocks that no other test process uses. A process claims one by listening on its first port.
var ports struct {
	sync.Mutex
	claims    []net.Listener
	next, end int
}

// FreeAddress returns a loopback address for a child to listen on, which also stays free while that child restarts.
func FreeAddress() string {
	ports.Lock()
	defer ports.Unlock()
	var err error
	for range 1000 {
		port, claiming := ports.next, ports.next == ports.end
		if claiming {
			port = firstPort + blockSize*rand.IntN(blocks)
		} else {
			ports.next++
		}
		var listener net.Listener
		switch listener, err = net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port))); {
		case err != nil:
		case claiming:
			ports.claims, ports.next, ports.end = append(ports.claims, listener), port+1, port+blockSize
		default:
			_ = listener.Close()
			return listener.Addr().String()
		}
	}
	panic(fmt.Sprint("no free port on loopback: ", err))
}
