package explain

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"fleetgate.dev/fleetgate/pkg/dwara"
	"fleetgate.dev/fleetgate/pkg/internal/model/doorplan"
)

// isOurHeader is true for the headers that the proxy sets on every request, whatever its rule says.
func isOurHeader(name string) bool {
	name = http.CanonicalHeaderKey(name)
	return strings.HasPrefix(name, doorplan.HeaderPrefix) || slices.Contains([]string{
		"Host", "Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Port", "X-Forwarded-Proto", "X-Real-Ip",
	}, name)
}

func withoutOurHeaders(header http.Header) http.Header {
	header = header.Clone()
	maps.DeleteFunc(header, func(name string, _ []string) bool { return isOurHeader(name) })
	return header
}

// requestChanges compares what the backend receives with what the client sent.
func requestChanges(request Request, received Outcome) (changes []string) {
	if target := request.asSent().Target(); received.Target != target {
		changes = append(changes, fmt.Sprintf("path %s becomes %s", target, received.Target))
	}
	if received.Host != "" && received.Host != request.authority() {
		changes = append(changes, fmt.Sprintf("host %s becomes %s", request.authority(), received.Host))
	}
	sent := withoutOurHeaders(request.Header)
	for _, name := range slices.Sorted(maps.Keys(received.Header)) {
		if values := received.Header[name]; !slices.Equal(values, sent[name]) {
			changes = append(changes, fmt.Sprintf("request header %s becomes %q", name, strings.Join(values, ", ")))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(sent)) {
		if received.Header[name] == nil {
			changes = append(changes, fmt.Sprintf("request header %s is removed", name))
		}
	}
	return changes
}

func responseChanges(routes []*dwara.Route) (changes []string) {
	note := func(name, change string) {
		if !strings.HasPrefix(http.CanonicalHeaderKey(name), doorplan.HeaderPrefix) {
			changes = append(changes, "response header "+http.CanonicalHeaderKey(name)+" "+change)
		}
	}
	for _, route := range slices.Backward(routes) {
		if route.Transforms == nil || route.Transforms.Response == nil {
			continue
		}
		edits := route.Transforms.Response.Headers
		for _, name := range slices.Sorted(maps.Keys(edits.Set)) {
			note(name, fmt.Sprintf("becomes %q", edits.Set[name]))
		}
		for _, name := range slices.Sorted(maps.Keys(edits.Add)) {
			note(name, fmt.Sprintf("gains %q", edits.Add[name]))
		}
		for _, name := range edits.Remove {
			note(name, "is removed")
		}
	}
	return changes
}
