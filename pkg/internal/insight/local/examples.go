package local

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"fleetgate.dev/fleetgate/pkg/bundle"
	"fleetgate.dev/fleetgate/pkg/internal/base/terminal"
	"fleetgate.dev/fleetgate/pkg/internal/model/doorplan"
	"fleetgate.dev/fleetgate/pkg/internal/model/table"
)

const maxExamples = 12

// printExamples prints a command or an address for each host and path that is served.
func (s *server) printExamples(b *bundle.Bundle, plan *doorplan.Plan) {
	var examples []string
	for found := range b.Records().Values() {
		if found.Route == nil {
			continue
		}
		for _, rule := range found.Route.Table {
			for _, scope := range rule.Scopes {
				if listener := plan.Open[scope.Listener]; listener != nil && rule.Status == 0 {
					examples = append(examples, s.examples(listener, scope, rule.Matches)...)
				}
			}
		}
	}
	slices.Sort(examples)
	examples = slices.Compact(examples)
	if len(examples) > maxExamples {
		examples = append(examples[:maxExamples], fmt.Sprintf("and %d more", len(examples)-maxExamples))
	}
	if len(examples) == 0 {
		fmt.Fprintf(s.Out, "\nServing %s, which has no route to try.\n", b.Proxy())
		return
	}
	fmt.Fprintf(s.Out, "\nServing %s. Try:\n  %s\n", b.Proxy(), terminal.Lines(strings.Join(examples, "\n  ")))
}

func (s *server) examples(listener *doorplan.Listener, scope table.Scope, matches []table.Match) (examples []string) {
	address, host := s.address(listener.Port), strings.Replace(scope.Hostname, "*", "www", 1)
	if address.Addr().IsUnspecified() {
		address = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), address.Port())
	}
	switch listener.Protocol {
	case table.TCP, table.UDP:
		return []string{strings.ToLower(string(listener.Protocol)) + "://" + address.String()}
	case table.TLSPassthrough, table.TLSTerminate:
		return []string{fmt.Sprintf("openssl s_client -connect %s -servername %s", address, cmp.Or(host, "localhost"))}
	}
	for _, match := range matches {
		if kind := match.Path.Type; kind != table.Prefix && kind != table.Exact && kind != table.TextPrefix {
			continue
		}
		switch path := match.Path.Value; {
		case listener.Protocol == table.HTTPS:
			examples = append(examples, fmt.Sprintf("curl -k --connect-to ::%s %s", address, shellescape.Quote("https://"+cmp.Or(host, "localhost")+path)))
		case host != "":
			examples = append(examples, fmt.Sprintf("curl -H 'Host: %s' %s", host, shellescape.Quote("http://"+address.String()+path)))
		default:
			examples = append(examples, "curl "+shellescape.Quote("http://"+address.String()+path))
		}
	}
	return examples
}
