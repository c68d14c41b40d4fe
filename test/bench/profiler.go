package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"fleetgate.dev/fleetgate/test/internal/fleet"
)

// profiler saves fleetgate's profiles. One that is nil or has no folder does nothing.
type profiler struct {
	address, folder string
	routes          int
}

func newProfiler(s settings) *profiler {
	if s.profiles == "" {
		return &profiler{address: "0"}
	}
	return &profiler{address: fleet.FreeAddress(), folder: s.profiles, routes: s.routes}
}

// cpu starts a CPU profile, and returns a function that waits for it.
func (p *profiler) cpu(ctx context.Context, name string, length time.Duration) (wait func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := p.save(ctx, name, fmt.Sprintf("profile?seconds=%.0f", max(1, length.Seconds()))); err != nil {
			log.Print(err)
		}
	}()
	return func() { <-done }
}

func (p *profiler) save(ctx context.Context, name, query string) error {
	if p == nil || p.folder == "" {
		return nil
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+p.address+"/debug/pprof/"+query, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	profile, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("profile %s: %s", name, profile)
	}
	if err := os.MkdirAll(p.folder, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(p.folder, fmt.Sprintf("%s-%d.pprof", name, p.routes)), profile, 0o644)
}
