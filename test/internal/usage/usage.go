// Package usage reads what a process costs from /proc.
package usage

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// CPUDuring returns the CPU time that a process uses while a function runs.
func CPUDuring(pid int, run func() error) (time.Duration, error) {
	before, err := cpuTime(pid)
	if err != nil {
		return 0, err
	}
	if err := run(); err != nil {
		return 0, err
	}
	after, err := cpuTime(pid)
	return after - before, err
}

// cpuTime adds up the scheduler's nanoseconds for each thread. The ticks in /proc/PID/stat are too coarse.
func cpuTime(pid int) (time.Duration, error) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	var total time.Duration
	for _, thread := range threads {
		var spent time.Duration
		if content, err := os.ReadFile(thread); err == nil {
			_, _ = fmt.Sscan(string(content), &spent)
		}
		total += spent
	}
	if total == 0 {
		return 0, fmt.Errorf("/proc has no scheduler statistics for process %d", pid)
	}
	return total, nil
}

// PeakMemory returns the largest resident size that a process has had.
func PeakMemory(pid int) (int, error) {
	content, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(content), "VmHWM:")
	var kibibytes int
	if _, err := fmt.Sscan(rest, &kibibytes); err != nil {
		return 0, fmt.Errorf("peak memory of process %d: %w", pid, err)
	}
	return kibibytes << 10, nil
}
