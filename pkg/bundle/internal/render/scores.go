package render

import (
	"iter"
	"slices"
	"strings"

	"fleetgate.dev/fleetgate/pkg/dwara"
	"fleetgate.dev/fleetgate/pkg/internal/model/hostname"
)

// dwara tries patterns by a score that counts their characters, and those of one score in the order of the file. So
// each pattern is anchored, and padded with a group that matches nothing.
const (
	paddingStart, paddingEnd = "/{0}(?:", "){0}^"
	// scoreStep gives most routes one score, which few changes move.
	scoreStep = 64
)

// place is a hostname pattern on a listener. In direct mode it has no listener, since dwara cannot tell them apart.
type place struct{ listener, hostname string }

// covering yields the place, and then those that take all its hosts.
func (p place) covering() iter.Seq[place] {
	return func(yield func(place) bool) {
		for at := p; yield(at) && at.hostname != ""; {
			if at.hostname = hostname.Parent(strings.TrimPrefix(at.hostname, "*.")); at.hostname != "" {
				at.hostname = "*." + at.hostname
			}
		}
	}
}

// padScores makes dwara keep the order of the file among the routes that could take one request: each gets at least
// the score of those after it. A long path thus costs nothing on other hostnames. Hops come before every route.
func padScores(hops, routes []dwara.Route, places []place) {
	// These hold the highest score so far in a place, and in the places that it covers. Few routes enter them.
	at, within := map[place]int{}, map[place]int{}
	highest := scoreStep
	for i, here := range slices.Backward(places) {
		path := &routes[i].Match.Path
		score := ((dwara.RegexScore(paddingStart+paddingEnd)+dwara.RegexScore(path.Value))/scoreStep + 1) * scoreStep
		if len(at) > 0 {
			score = max(score, within[here])
			for outer := range here.covering() {
				score = max(score, at[outer])
			}
		}
		if pad(path, score); score > scoreStep {
			at[here], highest = score, max(highest, score)
			for outer := range here.covering() {
				within[outer] = max(within[outer], score)
			}
		}
	}
	for i := range hops {
		pad(&hops[i].Match.Path, highest)
	}
}

func pad(path *dwara.PathMatch, score int) {
	padding := strings.Repeat("_", score-dwara.RegexScore(paddingStart+paddingEnd)-dwara.RegexScore(path.Value))
	path.Type, path.Value = dwara.PathRegex, paddingStart+padding+paddingEnd+path.Value
}
