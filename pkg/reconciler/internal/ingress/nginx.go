package ingress

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/pkg/internal/model/table"
)

const nginxPrefix = "nginx.ingress.kubernetes.io/"

// nginxSettings is what the annotations of ingress-nginx ask for.
type nginxSettings struct {
	redirect, forceRedirect bool
	regexPaths              bool
	rewriteTarget           string
	http2, tls              bool
	allowedSources          []netip.Prefix
	maxBodyBytes            int64
	canary                  bool

	// fault, if set, makes every path answer 500, since serving it would let through more than was asked for.
	fault    *table.Problem
	warnings table.Problems
}

func readNginx(annotations map[string]string, adopted bool) nginxSettings {
	settings := nginxSettings{redirect: adopted}
	// In this order allowlist-source-range comes before its old name, over which it wins.
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		if name, isNginx := strings.CutPrefix(key, nginxPrefix); isNginx {
			settings.read(name, strings.TrimSpace(annotations[key]))
		}
	}
	settings.regexPaths = settings.regexPaths || settings.rewriteTarget != ""
	return settings
}

func (s *nginxSettings) read(name, value string) {
	switch name {
	case "ssl-redirect":
		s.readBool(name, value, &s.redirect)
	case "force-ssl-redirect":
		s.readBool(name, value, &s.forceRedirect)
	case "use-regex":
		s.readBool(name, value, &s.regexPaths)
	case "canary":
		s.readBool(name, value, &s.canary)
	case "rewrite-target":
		s.rewriteTarget = value
	case "backend-protocol":
		s.readProtocol(name, value)
	case "allowlist-source-range", "whitelist-source-range":
		if s.allowedSources == nil {
			s.readSources(name, value)
		}
	case "proxy-body-size":
		s.readBodySize(name, value)
	default:
		if guardsAccess(name) {
			s.fail(name, "it guards access and is not translated, so the path answers 500")
		}
		s.warn(name, "it is not translated")
	}
}

func guardsAccess(name string) bool {
	return strings.HasPrefix(name, "auth-") || strings.HasSuffix(name, "-snippet") || name == "denylist-source-range"
}

func (s *nginxSettings) fail(name, why string) {
	s.fault = cmp.Or(s.fault, table.Problemf(gatewayv1.RouteReasonUnsupportedValue, "annotation %s%s: %s", nginxPrefix, name, why))
}

func (s *nginxSettings) warn(name, why string) {
	s.warnings.Add(table.Problemf("UnsupportedAnnotation", "annotation %s%s: %s", nginxPrefix, name, why))
}

func (s *nginxSettings) readBool(name, value string, into *bool) {
	if parsed, err := strconv.ParseBool(value); err == nil {
		*into = parsed
	} else {
		s.warn(name, "it is neither true nor false, and is ignored")
	}
}

func (s *nginxSettings) readProtocol(name, value string) {
	switch protocol := strings.ToUpper(value); protocol {
	case "HTTP", "AUTO_HTTP", "GRPC":
		s.http2 = protocol == "GRPC"
	case "HTTPS", "GRPCS":
		s.http2, s.tls = protocol == "GRPCS", true
		s.warn(name, "unlike ingress-nginx, fleetgate verifies the backend's certificate; name its CA in a BackendTLSPolicy")
	default:
		s.fail(name, "use HTTP, HTTPS, GRPC or GRPCS")
	}
}

func (s *nginxSettings) readSources(name, value string) {
	for _, text := range List(value) {
		block, err := netip.ParsePrefix(text)
		if address, addressErr := netip.ParseAddr(text); addressErr == nil && address.Zone() == "" {
			block, err = netip.PrefixFrom(address, address.BitLen()), nil
		}
		if err != nil {
			s.fail(name, strconv.Quote(text)+" is neither an address nor a CIDR block")
			return
		}
		s.allowedSources = append(s.allowedSources, block)
	}
}

func (s *nginxSettings) readBodySize(name, value string) {
	digits, shift := strings.ToLower(value), 0
	for i, unit := range []string{"k", "m", "g"} {
		if number, found := strings.CutSuffix(strings.ToLower(value), unit); found {
			digits, shift = number, 10*(i+1)
		}
	}
	size, err := strconv.ParseUint(digits, 10, 53-shift)
	if err != nil {
		s.fail(name, strconv.Quote(value)+" is not a size such as 8m")
	}
	s.maxBodyBytes = int64(size << shift)
}
