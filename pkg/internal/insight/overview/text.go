package overview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"fleetgate.dev/fleetgate/pkg/internal/base/terminal"
)

// The colours have one length, so that a column that has one in every row stays aligned.
const (
	red    = "\x1b[31m"
	green  = "\x1b[32m"
	yellow = "\x1b[33m"
	plain  = "\x1b[39m"
)

// Text returns the table and the problems, safe to show on a terminal.
func (r Report) Text(coloured bool) string {
	paint := func(colour, text string) string {
		if !coloured {
			return terminal.Line(text)
		}
		return colour + terminal.Line(text) + plain
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "CLUSTER\t%s\tKUBERNETES\tGATEWAY API\tPROXIES\tACCEPTED\tREFUSED\tPENDING\tROLLOUT\n", paint(plain, "HEALTH"))
	for _, m := range r.Members {
		counts := "-\t-\t-\t-"
		if c := m.Counts; c != nil {
			counts = fmt.Sprintf("%d\t%d\t%d\t%d", c.Proxies, c.Accepted, c.Refused, c.Pending)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", cell(m.Name), paint(colourOf(m.Health), m.Health), cell(m.Kubernetes), cell(m.GatewayAPI), counts, cell(m.Rollout))
	}
	_ = table.Flush() // A strings.Builder does not fail.

	if len(r.Problems) > 0 {
		text.WriteString("\nProblems:\n")
	} else if len(r.Members) == 0 {
		text.WriteString("\nThe hub has no members; add one with fleetgate join.\n")
	}
	for _, p := range r.Problems {
		parts := []string{terminal.Line(cmp.Or(p.Cluster, "hub")), terminal.Line(p.Object), paint(red, p.Reason), terminal.Line(p.Message)}
		fmt.Fprintf(&text, "  %s\n", strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ": "))
	}
	return text.String()
}

func cell(text string) string { return terminal.Line(cmp.Or(text, "-")) }

func colourOf(health string) string {
	switch health {
	case healthReady:
		return green
	case healthSuspended, healthDegraded:
		return yellow
	}
	return red
}
