// Package doorplan is what the front door knows of a proxy, and its contract with a dwara config behind it.
//
// dwara can neither match a host on HTTP/2 nor tell its listeners apart, so the front door works both out and stamps
// them on the request in headers, which the config matches on and then removes. A Plan holds what the front door must
// know for that: ports, listeners, certificates and owners of hosts. It holds no HTTP rule and no backend.
//
// The package does no I/O, so that the agent, explain and the tests all run the same code.
package doorplan

// The loopback ports that a front-door pod keeps for itself. A listener cannot have one of them.
const (
	FirstReservedPort = 19100
	LastReservedPort  = 19199

	// DwaraPort is where dwara takes the front door's requests, over HTTP/1.1 or h2c.
	DwaraPort = 19100
	// FirstHopPort and the seven after it are dwara's listeners for requests that it sends to itself.
	FirstHopPort = 19101
	// StreamPort is the port of the loopback addresses on which dwara takes the connections of TLSRoutes.
	StreamPort = 19109
	// FirstAgentPort and the reserved ports after it are the agent's to use.
	FirstAgentPort = 19110
)

// HostPluginFile is where the config expects the Host plugin, below the mount path.
const HostPluginFile = "plugins/host.wasm"
