//go:build !linux

package netns

import (
	"errors"
	"fmt"
	"net/netip"
	"os"
	"os/exec"
)

var errNotLinux = errors.New("only Linux has them")

func unshare() (*os.File, error) { return nil, errNotLinux }

func (*Namespace) enter() error { return errNotLinux }

// Elevate needs Linux.
func Elevate() error { return fmt.Errorf("%w: %w", ErrUnavailable, errNotLinux) }

// Isolate needs Linux.
func Isolate(func() error) (*Namespace, error) { return nil, Elevate() }

// DieWithThread needs Linux.
func DieWithThread(*exec.Cmd) {}

// AddAddresses needs Linux.
func (*Namespace) AddAddresses(...string) error { return errNotLinux }

// Sysctl needs Linux.
func (*Namespace) Sysctl(_, _ string) error { return errNotLinux }

// Attach needs Linux.
func (*Namespace) Attach(_ *Namespace, _, _ netip.Addr) error { return errNotLinux }
