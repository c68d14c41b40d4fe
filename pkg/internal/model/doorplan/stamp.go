package doorplan

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"fleetgate.dev/fleetgate/pkg/internal/model/hostname"
)

// The headers that pass between the front door and dwara, in canonical form. Their prefix sorts after X-Forwarded-For
// and X-Real-IP: dwara renames in sorted order, and must move its own values of those aside before ours move in.
const (
	HeaderPrefix = "X-Via-Fleetgate-"

	// AuthorityHeader is the client's Host, which the Host plugin passes on.
	AuthorityHeader = HeaderPrefix + "Authority"
	// ForwardedForHeader and RealIPHeader become X-Forwarded-For and X-Real-IP, where dwara would put our address.
	ForwardedForHeader = HeaderPrefix + "For"
	RealIPHeader       = HeaderPrefix + "Ip"

	// HostHeader, ParentHeader and the suffix headers each hold a HostTag.
	HostHeader     = HeaderPrefix + "Host"
	ParentHeader   = HeaderPrefix + "Parent"
	ListenerHeader = HeaderPrefix + "Listener"
	// OwnerHeader holds an OwnerTag.
	OwnerHeader = HeaderPrefix + "Owner"
	// EscapedHeader is "true" for an escaped reserved path, else "false".
	EscapedHeader = HeaderPrefix + "Escaped"

	// HopHeader marks a request that dwara has sent to itself.
	HopHeader = HeaderPrefix + "Hop"
	// RedirectHeader marks a response for FinishRedirect.
	RedirectHeader = HeaderPrefix + "Redirect"
)

// SuffixHeader names the header that holds the last labels of a host that has more than that many.
func SuffixHeader(labels int) string { return HeaderPrefix + "Suffix-" + strconv.Itoa(labels) }

// HostTag joins a listener's tag with a host, or the end of one.
func HostTag(listenerTag, host string) string { return listenerTag + "/" + host }

// OwnerTag is the value for the hosts of a tenant, or for unclaimed hosts if tenant is empty.
func OwnerTag(tenant string) string { return "tenant/" + tenant }

// Stamps says which of the optional headers the config matches on. The others are not sent.
type Stamps struct {
	Listener, Parent, Owner, Escaped bool
	// Suffixes are the label counts of the wildcards' domains, in ascending order.
	Suffixes []int
}

// Headers lists the headers that the config must remove before a backend sees the request.
func (s Stamps) Headers() []string {
	headers := []string{AuthorityHeader, HostHeader}
	for header, sent := range map[string]bool{
		ListenerHeader: s.Listener, ParentHeader: s.Parent, OwnerHeader: s.Owner, EscapedHeader: s.Escaped,
	} {
		if sent {
			headers = append(headers, header)
		}
	}
	for _, labels := range s.Suffixes {
		headers = append(headers, SuffixHeader(labels))
	}
	slices.Sort(headers)
	return headers
}

func (s Stamps) union(other Stamps) Stamps {
	return Stamps{
		Listener: s.Listener || other.Listener,
		Parent:   s.Parent || other.Parent,
		Owner:    s.Owner || other.Owner,
		Escaped:  s.Escaped || other.Escaped,
		Suffixes: slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Suffixes, other.Suffixes)))),
	}
}

// Stamp removes whatever the client sent under our prefix, and adds the headers that dwara routes by.
// The keys of header must be canonical.
func (p *Plan) Stamp(header http.Header, admitted Admission, client Client) {
	for name := range header {
		if strings.HasPrefix(name, HeaderPrefix) {
			delete(header, name)
		}
	}
	// One array backs all the values, which saves an allocation for each.
	values := make([]string, 0, 8)
	set := func(name, value string) {
		values = append(values, value)
		header[name] = values[len(values)-1 : len(values) : len(values)]
	}

	// dwara's address lists judge this header, so it holds the one address that we vouch for.
	set("X-Forwarded-For", client.IP)
	set(ForwardedForHeader, client.ForwardedFor)
	set(RealIPHeader, client.IP)
	set(AuthorityHeader, admitted.authority)

	tag, host := admitted.Listener.Tag, admitted.Host
	set(HostHeader, HostTag(tag, host))
	if p.Stamps.Listener {
		set(ListenerHeader, tag)
	}
	if p.Stamps.Parent {
		set(ParentHeader, HostTag(tag, hostname.Parent(host)))
	}
	if p.Stamps.Owner {
		owner, _ := p.Owners.Best(host)
		set(OwnerHeader, OwnerTag(owner))
	}
	if p.Stamps.Escaped {
		set(EscapedHeader, strconv.FormatBool(admitted.DwaraPath() != admitted.Path))
	}
	for _, labels := range p.Stamps.Suffixes {
		if suffix, found := lastLabels(host, labels); found {
			set(SuffixHeader(labels), HostTag(tag, suffix))
		}
	}
}

// Client is who sent a request, as far as the front door can tell.
type Client struct {
	// IP is the client's address.
	IP string
	// ForwardedFor is what backends see as X-Forwarded-For.
	ForwardedFor string
}

func lastLabels(host string, labels int) (suffix string, found bool) {
	dot := len(host)
	for range labels {
		if dot = strings.LastIndexByte(host[:dot], '.'); dot <= 0 {
			return "", false
		}
	}
	return host[dot+1:], true
}
