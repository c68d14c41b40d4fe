package netns

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"
)

// The markers tell a process that it is the second run. It unsets them, so that they do not mislead its children.
const (
	elevatedMarker = "FLEETGATE_TEST_ELEVATED"
	isolatedMarker = "FLEETGATE_TEST_ISOLATED"
)

// Elevate lets a user other than root make namespaces. Call it first in main or TestMain. If the process lacks the
// privilege, it runs the program again in a user namespace and exits with it. The network stays as it was.
func Elevate() error {
	probe, err := New()
	if err == nil {
		probe.Close()
	}
	if consume(elevatedMarker) || err == nil {
		return err
	}
	return runAgain(elevatedMarker, asRoot())
}

// Isolate puts the whole process in a new namespace, for code whose dialers cannot be replaced. The first run calls
// prepare, while it still has the network, then runs the program again and exits with it. The second run returns.
func Isolate(prepare func() error) (*Namespace, error) {
	if consume(isolatedMarker) {
		handle, err := openCurrent()
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
		}
		return &Namespace{handle: handle, closed: make(chan struct{})}, nil
	}
	if err := prepare(); err != nil {
		return nil, err
	}
	attributes := new(syscall.SysProcAttr)
	if probe, err := New(); err != nil {
		attributes = asRoot()
	} else {
		probe.Close()
	}
	attributes.Cloneflags |= syscall.CLONE_NEWNET
	return nil, runAgain(isolatedMarker, attributes)
}

func consume(marker string) bool {
	defer os.Unsetenv(marker)
	return os.Getenv(marker) != ""
}

func asRoot() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
}

// runAgain returns only if the program did not start.
func runAgain(marker string, attributes *syscall.SysProcAttr) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	command := exec.Command(program, os.Args[1:]...)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	command.Env, command.SysProcAttr = append(os.Environ(), marker+"=1"), attributes
	DieWithThread(command)
	runtime.LockOSThread()
	if err := command.Start(); err != nil {
		runtime.UnlockOSThread()
		return fmt.Errorf("%w: run as root, or allow unprivileged user namespaces: %w", ErrUnavailable, err)
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	go func() {
		for received := range signals {
			_ = command.Process.Signal(received)
		}
	}()
	if err := command.Wait(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		return err
	}
	os.Exit(command.ProcessState.ExitCode())
	return nil
}
