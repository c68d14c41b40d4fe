//go:build !linux

package upstream

import "net"

func limitUnacknowledged(net.Conn) {}
