package kubelet

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// journal keeps what every container has printed, also after its pod has gone, and the kubelet's own errors.
type journal struct {
	mu    sync.Mutex
	logs  []*log
	notes []string
}

// log is one container's output, over all its restarts.
type log struct {
	name    string // namespace/pod/container
	mu      sync.Mutex
	entries []entry
}

type entry struct {
	time time.Time
	text string
}

func (l *log) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries = append(l.entries, entry{time.Now(), string(data)})
	return len(data), nil
}

func (l *log) since(start time.Time) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	var text strings.Builder
	for _, e := range l.entries {
		if !e.time.Before(start) {
			text.WriteString(e.text)
		}
	}
	return text.String()
}

func (j *journal) open(name string) *log {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.logs = append(j.logs, &log{name: name})
	return j.logs[len(j.logs)-1]
}

// note records an error once, however often it is retried.
func (j *journal) note(err error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if !slices.Contains(j.notes, err.Error()) {
		j.notes = append(j.notes, err.Error())
	}
}

func (j *journal) snapshot() (logs []*log, notes []string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.logs), slices.Clone(j.notes)
}

// handler answers the API server's requests for pods/log. Of their options it knows only sinceTime.
func (j *journal) handler() http.Handler {
	return http.StripPrefix("/containerLogs/", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		logs, _ := j.snapshot()
		for _, l := range slices.Backward(logs) {
			if l.name == r.URL.Path {
				start, _ := time.Parse(time.RFC3339, r.URL.Query().Get("sinceTime"))
				_, _ = io.WriteString(w, l.since(start))
				return
			}
		}
		http.NotFound(w, r)
	}))
}

// Logs returns the errors that the kubelet met and retried, and the last lines of each container that it has run.
func (k *Kubelet) Logs(lines int) string {
	logs, notes := k.journal.snapshot()
	text := []string{"== kubelet\n" + strings.Join(notes, "\n") + "\n"}
	for _, l := range logs {
		all := slices.Collect(strings.Lines(l.since(time.Time{})))
		text = append(append(text, "== "+l.name+"\n"), all[max(0, len(all)-lines):]...)
	}
	return strings.Join(text, "")
}

// Crashes returns the data races and panics that containers have printed, or nil.
func (k *Kubelet) Crashes() (err error) {
	logs, _ := k.journal.snapshot()
	for _, l := range logs {
		for _, sign := range []string{"\nWARNING: DATA RACE", "\npanic: ", "\nfatal error: "} {
			if _, report, found := strings.Cut("\n"+l.since(time.Time{}), sign); found {
				err = errors.Join(err, fmt.Errorf("container %s:%s%.6000s", l.name, sign, report))
			}
		}
	}
	return err
}
