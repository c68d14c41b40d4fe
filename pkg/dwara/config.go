package dwara

// Config is the file of one dwara process. Its routes apply to all of its HTTP listeners.
type Config struct {
	Version          int        `json:"version,omitempty"` // older builds reject the key
	Listeners        []Listener `json:"listeners,omitempty"`
	Admin            *Admin     `json:"admin,omitempty"`
	AllowEmptyRoutes bool       `json:"allow_empty_routes,omitempty"`
	TrustedProxies   []string   `json:"trusted_proxies,omitempty"`
	Routes           []Route    `json:"routes,omitempty"`
	Services         []Service  `json:"services,omitempty"`
	Upstreams        []Upstream `json:"upstreams,omitempty"`
	Policies         []Policy   `json:"policies,omitempty"`
	Plugins          []Plugin   `json:"plugins,omitempty"`
}

// Admin turns on the admin API.
type Admin struct {
	Bind string   `json:"bind,omitempty" dwara:"nonzero"`
	TLS  AdminTLS `json:"tls"`
}

// AdminTLS names the admin API's certificate and its clients' CA.
type AdminTLS struct {
	CertFile     string `json:"cert_file"`
	KeyFile      string `json:"key_file"`
	ClientCAFile string `json:"client_ca_file"`
}

// Policy is a set of rate limits that routes and services refer to by name.
type Policy struct {
	Name       string      `json:"name"`
	RateLimits []RateLimit `json:"rate_limits,omitempty"`
}

// RateLimit counts requests for each combination of its selectors: "ip", "credential" and "route".
type RateLimit struct {
	Selector    []string    `json:"selector"`
	RequestsPer RequestsPer `json:"requests_per"`
	Burst       int         `json:"burst,omitempty" dwara:"nonzero"`
}

// RequestsPer holds the windows of a rate limit.
type RequestsPer struct {
	Second int `json:"s,omitempty" dwara:"nonzero"`
	Minute int `json:"minute,omitempty" dwara:"nonzero"`
	Hour   int `json:"hour,omitempty" dwara:"nonzero"`
}

// PhaseRequestHeaders is the plugin phase in which the upstream Host can be set.
const PhaseRequestHeaders = "request_headers"

// Plugin is a proxy-wasm module that routes refer to by name.
type Plugin struct {
	Name   string        `json:"name"`
	Wasm   string        `json:"wasm"`
	Phases []string      `json:"phases"`
	Config string        `json:"config,omitempty"`
	Limits *PluginLimits `json:"limits,omitempty"`
}

// PluginLimits bounds one run of a plugin.
type PluginLimits struct {
	Fuel      int `json:"fuel,omitempty" dwara:"nonzero"`
	MemoryMB  int `json:"memory_mb,omitempty" dwara:"nonzero"`
	TimeoutMS int `json:"timeout_ms,omitempty" dwara:"nonzero"`
}
