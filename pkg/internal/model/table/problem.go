package table

import (
	"fmt"
	"slices"
	"strings"
)

// Problem is something that a status must say.
type Problem struct {
	Reason  string
	Message string
}

// Problemf makes a Problem. The reason is one of the Gateway API's where that has one.
func Problemf[Reason ~string](reason Reason, format string, args ...any) *Problem {
	return &Problem{Reason: string(reason), Message: fmt.Sprintf(format, args...)}
}

// In returns the problem with its place put before the message.
func (p *Problem) In(format string, args ...any) *Problem {
	return &Problem{Reason: p.Reason, Message: fmt.Sprintf(format, args...) + ": " + p.Message}
}

// Problems is a list without repeats.
type Problems []Problem

// Add adds a problem, unless it is nil or known.
func (ps *Problems) Add(p *Problem) {
	if p != nil && !slices.Contains(*ps, *p) {
		*ps = append(*ps, *p)
	}
}

// Summary returns one problem with the first reason and all the messages, or nil.
func (ps Problems) Summary() *Problem {
	if len(ps) == 0 {
		return nil
	}
	messages := make([]string, len(ps))
	for i, p := range ps {
		messages[i] = p.Message
	}
	return &Problem{Reason: ps[0].Reason, Message: strings.Join(messages, ". ")}
}

// AddAll adds the problems that are not known.
func (ps *Problems) AddAll(more Problems) {
	for i := range more {
		ps.Add(&more[i])
	}
}
