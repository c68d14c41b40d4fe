package dwara

// Values of [Listener.Protocol]. TLS passthrough is ListenerHTTPS with [TLSPassthrough].
const (
	ListenerHTTP  = "http"
	ListenerHTTPS = "https"
	ListenerTCP   = "tcp"
	ListenerUDP   = "udp"
)

// Values of [TLS.Mode].
const (
	TLSTerminate   = "terminate"
	TLSPassthrough = "passthrough"
)

// Listener is one socket.
type Listener struct {
	Name          string `json:"name"`
	Address       string `json:"address"` // IPv4, or IPv6 in brackets
	Port          int    `json:"port"`
	Protocol      string `json:"protocol,omitempty" dwara:"nonzero"` // default http
	TLS           *TLS   `json:"tls,omitempty"`
	L4            *L4    `json:"l4,omitempty"`
	ProxyProtocol bool   `json:"proxy_protocol,omitempty"`
	HTTP2         *HTTP2 `json:"http2,omitempty"`
}

// TLS either terminates, with certificates, or passes through, with SNI routes. Server names match exactly.
type TLS struct {
	Mode         string        `json:"mode,omitempty" dwara:"nonzero"` // default terminate
	CertFile     string        `json:"cert_file,omitempty" dwara:"nonzero"`
	KeyFile      string        `json:"key_file,omitempty" dwara:"nonzero"`
	Certificates []Certificate `json:"certificates,omitempty"`
	SNIRoutes    []SNIRoute    `json:"sni_routes,omitempty"`
	ClientCAFile string        `json:"client_ca_file,omitempty" dwara:"nonzero"`
}

// Certificate is the key pair of some server names.
type Certificate struct {
	ServerNames []string `json:"server_names"`
	CertFile    string   `json:"cert_file"`
	KeyFile     string   `json:"key_file"`
}

// SNIRoute sends the connections for some server names to an upstream.
type SNIRoute struct {
	ServerNames []string `json:"server_names"`
	Upstream    string   `json:"upstream"`
}

// L4 is where a TCP or UDP listener relays to. dwara reads it only when it binds the socket.
type L4 struct {
	Upstream        string `json:"upstream,omitempty" dwara:"nonzero"`
	SNIRouting      bool   `json:"sni_routing,omitempty"`
	SessionTimeoutS int    `json:"session_timeout_s,omitempty"`
	MaxSessions     int    `json:"max_sessions,omitempty"`
}

// HTTP2 tunes a listener's HTTP/2. Only the newest builds know it.
type HTTP2 struct {
	InitialStreamWindowSize     int  `json:"initial_stream_window_size,omitempty"`
	InitialConnectionWindowSize int  `json:"initial_connection_window_size,omitempty"`
	AdaptiveWindow              bool `json:"adaptive_window,omitempty"`
	MaxConcurrentStreams        int  `json:"max_concurrent_streams,omitempty"`
}
