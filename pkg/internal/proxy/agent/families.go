package agent

import (
	"net"

	"fleetgate.dev/fleetgate/pkg/internal/model/table"
)

// families says which kinds of address a pod has. A bundle cannot, since it is the same for all pods.
type families struct{ ipv4, ipv6 bool }

func familiesOf(addresses []net.Addr) (found families) {
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.IsGlobalUnicast() {
			found.ipv4, found.ipv6 = found.ipv4 || network.IP.To4() != nil, found.ipv6 || network.IP.To4() == nil
		}
	}
	return found
}

// needIPv6 reports whether dwara should listen on [::]. In direct mode, a pod with both families does so only when
// told to: dwara then sees an IPv4 client as ::ffff:a.b.c.d, which its source ranges may not match.
func (f families) needIPv6(mode table.Mode) bool {
	return f.ipv6 && (!f.ipv4 || mode != table.Direct)
}
