package frontdoor

import (
	"context"
	"io"
	"net"
	"sync"
	"time"
)

// relay joins the connection of a TLSRoute to dwara, after sending what was already read from it.
func (p *port) relay(greeted *greeting, downstream net.Conn, alreadyRead []byte) {
	client, start := greeted.client, time.Now()
	dialer := net.Dialer{Timeout: dialTimeout}
	upstream, err := dialer.DialContext(client.ended, "tcp", greeted.stream.String())
	if err != nil {
		p.turnAway(client, "dwara_unreachable", err)
		return
	}
	defer downstream.Close()
	defer upstream.Close()
	defer context.AfterFunc(client.ended, func() { _ = upstream.Close() })()
	if _, err := upstream.Write(alreadyRead); err != nil {
		return
	}

	// An end of data is passed on, and the other direction goes on. A fault ends both.
	pump := func(to, from net.Conn) int64 {
		copied, err := io.Copy(to, from)
		if err != nil || closeWrite(to) != nil {
			_ = client.Close()
		}
		return copied
	}
	var sending sync.WaitGroup
	sending.Go(func() { pump(upstream, downstream) })
	sent := pump(downstream, upstream)
	sending.Wait()

	if log := p.door.options.AccessLog; log != nil {
		log.Info("stream", "client", client.peer, "port", p.number, "host", greeted.serverName,
			"bytes", sent, "seconds", time.Since(start).Seconds())
	}
}
