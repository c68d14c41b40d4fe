package agentpod

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"fleetgate.dev/fleetgate/test/internal/fleet"
)

// Process is one container of a Pod.
type Process struct {
	name    string
	command *exec.Cmd
	logPath string
	done    chan struct{}
}

func (p *Pod) start(name, program string, args []string, env ...string) (*Process, error) {
	log, err := os.CreateTemp(p.Dir, "log-")
	if err != nil {
		return nil, err
	}
	defer log.Close()
	command := fleet.Command(context.Background(), program, args...)
	command.Env, command.Stdout, command.Stderr = append(command.Env, env...), log, log
	if err := p.Namespace.Start(command); err != nil {
		return nil, fmt.Errorf("start the %s: %w", name, err)
	}
	process := &Process{name: name, command: command, logPath: log.Name(), done: make(chan struct{})}
	go func() {
		_ = command.Wait()
		close(process.done)
	}()
	p.processes = append(p.processes, process)
	return process, nil
}

// Output returns what the process has printed so far.
func (p *Process) Output() string {
	output, _ := os.ReadFile(p.logPath)
	return string(output)
}

// PID returns the process's ID.
func (p *Process) PID() int { return p.command.Process.Pid }

// Terminate sends SIGTERM.
func (p *Process) Terminate() error { return p.command.Process.Signal(syscall.SIGTERM) }

// Kill ends the process at once.
func (p *Process) Kill() {
	_ = p.command.Process.Kill()
	<-p.done
}

// Wait returns nil once the process has ended with exit code 0.
func (p *Process) Wait(ctx context.Context) error {
	err := fleet.Await(ctx, func() error {
		select {
		case <-p.done:
			return nil
		default:
			return fmt.Errorf("the %s still runs", p.name)
		}
	})
	if err == nil && !p.command.ProcessState.Success() {
		err = fmt.Errorf("the %s ended with %s", p.name, p.command.ProcessState)
	}
	if err != nil {
		return fmt.Errorf("%w\n%s", err, p.Output())
	}
	return nil
}
