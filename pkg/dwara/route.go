package dwara

// Values of [PathMatch.Type].
const (
	PathExact  = "exact"
	PathPrefix = "prefix"
	PathRegex  = "regex"
)

// Values of [Action.Type].
const (
	ActionProxy    = "proxy"
	ActionRedirect = "redirect"
	ActionRespond  = "respond"
)

// Values of [Rewrite.Type].
const (
	RewriteStripPrefix   = "strip_prefix"
	RewriteReplacePrefix = "replace_prefix"
	RewriteRegex         = "regex"
)

// Route pairs a match with an action.
type Route struct {
	Name           string          `json:"name"`
	Service        string          `json:"service"` // must exist, whatever the action
	Match          Match           `json:"match"`
	Action         Action          `json:"action"`
	Transforms     *Transforms     `json:"transforms,omitempty"`
	CORS           *CORS           `json:"cors,omitempty"`
	Mirror         *Mirror         `json:"mirror,omitempty"`
	FaultInjection *FaultInjection `json:"fault_injection,omitempty"`
	WebSocket      *WebSocket      `json:"websocket,omitempty"`
	Limits         *Limits         `json:"limits,omitempty"`
	Authorization  *Authorization  `json:"authorization,omitempty"`
	Methods        []string        `json:"methods,omitempty"` // others get 405, after matching
	Policies       []string        `json:"policies,omitempty"`
	Plugins        []string        `json:"plugins,omitempty"`
	Priority       *int            `json:"priority,omitempty"` // for load shedding, not precedence
}

// Match holds the criteria that a request must all meet.
type Match struct {
	Path    PathMatch         `json:"path"`
	Host    string            `json:"host,omitempty"` // never matches an ordinary HTTP/2 request
	Methods []string          `json:"methods,omitempty"`
	Headers map[string]string `json:"headers,omitempty"`
	Query   []NameValue       `json:"query,omitempty"`
	Cookies []NameValue       `json:"cookies,omitempty"`
}

// PathMatch tests the raw path. Value begins with a slash, also for a regex.
type PathMatch struct {
	Type  string `json:"type"`
	Value string `json:"value"`
}

// NameValue tests a query parameter or a cookie, undecoded. Without Value it tests presence.
type NameValue struct {
	Name  string `json:"name"`
	Value string `json:"value,omitempty" dwara:"nonzero"`
}

// Action is what a route does. Each type has its own fields.
type Action struct {
	Type    string            `json:"type"`
	Rewrite *Rewrite          `json:"rewrite,omitempty"`                // proxy
	Status  int               `json:"status,omitempty"`                 // redirect, respond
	Scheme  string            `json:"scheme,omitempty" dwara:"nonzero"` // redirect; ignored without Host
	Host    string            `json:"host,omitempty" dwara:"nonzero"`   // redirect
	Path    string            `json:"path,omitempty"`                   // redirect; drops the query
	Body    string            `json:"body,omitempty"`                   // respond
	Headers map[string]string `json:"headers,omitempty"`                // respond
}

// Rewrite changes the path that the backend receives. Each type has its own fields.
type Rewrite struct {
	Type         string  `json:"type"`
	Prefix       string  `json:"prefix,omitempty"`       // replace_prefix
	Replacement  *string `json:"replacement,omitempty"`  // replace_prefix
	Pattern      string  `json:"pattern,omitempty"`      // regex
	Substitution string  `json:"substitution,omitempty"` // regex; a literal dollar is $${}
}
