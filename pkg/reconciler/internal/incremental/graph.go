// Package incremental reruns only the parts of a computation that a change touches.
//
// Values live in Tables and Groups. A stage runs one Task for each row of a table. The graph notes what a task reads,
// and reruns it when any of that changes. It also notes what the task writes, and takes back whatever a rerun does not
// write again. So a task is written as if it ran once, from nothing, and deletion needs no code.
//
// Stages run in the order in which they were added, and may read only what earlier ones write. Tasks of one stage run
// in no fixed order, so they must not depend on each other.
package incremental

import "slices"

// Graph is a list of stages. The zero value has none. It is not safe for concurrent use.
type Graph struct {
	stages []interface{ settle() }
}

// Settle runs every task whose inputs have changed.
func (g *Graph) Settle() {
	for _, stage := range g.stages {
		stage.settle()
	}
}

// Each adds a stage that runs once for each row of a table, and again when the row changes.
// The table must be empty.
func Each[K comparable, V any](g *Graph, rows *Table[K, V], run func(*Task, K, V)) {
	s := &stage[K, V]{rows: rows, run: run, tasks: map[K]*keyedTask[K, V]{}}
	rows.Observe(func(key K, _ V, _ bool) { s.task(key).invalidate() })
	g.stages = append(g.stages, s)
}

// EachKey adds a stage that runs once for each key of a group that has members. To run again when the members
// change, the task must read them.
func EachKey[K, V comparable](g *Graph, group *Group[K, V], run func(*Task, K)) {
	Each(g, &group.table, func(t *Task, key K, _ *members[K, V]) { run(t, key) })
}

type stage[K comparable, V any] struct {
	rows  *Table[K, V]
	run   func(*Task, K, V)
	tasks map[K]*keyedTask[K, V]
	dirty []*keyedTask[K, V]
}

type keyedTask[K comparable, V any] struct {
	Task
	stage *stage[K, V]
	key   K
	dirty bool
}

func (t *keyedTask[K, V]) invalidate() {
	if !t.dirty {
		t.dirty = true
		t.stage.dirty = append(t.stage.dirty, t)
	}
}

func (s *stage[K, V]) task(key K) *keyedTask[K, V] {
	task := s.tasks[key]
	if task == nil {
		task = &keyedTask[K, V]{stage: s, key: key}
		task.owner = task
		s.tasks[key] = task
	}
	return task
}

func (s *stage[K, V]) settle() {
	for _, task := range s.dirty {
		task.begin()
		if row := s.rows.rows[task.key]; row != nil && row.present {
			s.run(&task.Task, task.key, row.value)
		} else {
			delete(s.tasks, task.key)
		}
		task.end()
		task.dirty = false
	}
	s.dirty = nil
}

// Task is one run of a stage's function. It is valid only during that call.
type Task struct {
	owner  interface{ invalidate() }
	reads  []interface{ forget(*Task) }
	writes []write
	// stale holds the writes of the previous run that this one has not repeated yet.
	stale []write
	// staleByID takes the place of stale for a task with many writes, since searching them would take quadratic time.
	staleByID map[any][]write
}

// maxSearched is the number of stale writes up to which a search is quicker than a map.
const maxSearched = 32

type write interface {
	retract(*Task)
	// id is equal for writes that do the same.
	id() any
}

func (t *Task) begin() {
	for _, row := range t.reads {
		row.forget(t)
	}
	clear(t.reads)
	t.reads, t.stale, t.writes = t.reads[:0], t.writes, nil
	if len(t.stale) > maxSearched {
		t.staleByID = make(map[any][]write, len(t.stale))
		for _, w := range t.stale {
			id := w.id()
			t.staleByID[id] = append(t.staleByID[id], w)
		}
		t.stale = nil
	}
}

func (t *Task) end() {
	for _, w := range t.stale {
		w.retract(t)
	}
	for _, writes := range t.staleByID {
		for _, w := range writes {
			w.retract(t)
		}
	}
	t.stale, t.staleByID = nil, nil
}

// repeat keeps a stale write that matches, and reports whether there was one. id returns the id of such a write.
func (t *Task) repeat(matches func(write) bool, id func() any) bool {
	if t.staleByID != nil {
		key := id()
		writes := t.staleByID[key]
		if len(writes) > 0 {
			t.writes, t.staleByID[key] = append(t.writes, writes[0]), writes[1:]
		}
		return len(writes) > 0
	}
	i := slices.IndexFunc(t.stale, matches)
	if i < 0 {
		return false
	}
	t.writes = append(t.writes, t.stale[i])
	t.stale[i] = t.stale[0]
	t.stale = t.stale[1:]
	return true
}
