package registry

import (
	"sync"

	corev1 "k8s.io/api/core/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	eventsv1client "k8s.io/client-go/kubernetes/typed/events/v1"
	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/tools/record"
)

// recorders holds a Member's event broadcasters. Each has goroutines and large queues, so it starts on first use.
type recorders struct {
	mu      sync.Mutex
	stopped bool
	current events.EventBroadcaster
	legacy  record.EventBroadcaster
}

// GetEventRecorder returns a recorder of events.k8s.io Events in the member.
func (m *Member) GetEventRecorder(name string) events.EventRecorder {
	r := &m.recorders
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.current == nil {
		client, err := eventsv1client.NewForConfigAndClient(m.GetConfig(), m.httpClient)
		if err != nil || r.stopped {
			return &events.FakeRecorder{} // discards
		}
		r.current = events.NewBroadcaster(&events.EventSinkImpl{Interface: client})
		if err := r.current.StartRecordingToSinkWithContext(m.ctx); err != nil {
			m.log.Error(err, "Cannot record Events")
		}
	}
	return r.current.NewRecorder(m.GetScheme(), name)
}

// GetEventRecorderFor returns a recorder of core Events in the member.
func (m *Member) GetEventRecorderFor(name string) record.EventRecorder {
	r := &m.recorders
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.legacy == nil {
		client, err := corev1client.NewForConfigAndClient(m.GetConfig(), m.httpClient)
		if err != nil || r.stopped {
			return &record.FakeRecorder{} // discards
		}
		r.legacy = record.NewBroadcaster(record.WithContext(m.ctx))
		r.legacy.StartRecordingToSink(&corev1client.EventSinkImpl{Interface: client.Events("")})
	}
	return r.legacy.NewRecorder(m.GetScheme(), corev1.EventSource{Component: name})
}

func (r *recorders) shutDown() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stopped = true
	if r.current != nil {
		r.current.Shutdown()
	}
	if r.legacy != nil {
		r.legacy.Shutdown()
	}
}
