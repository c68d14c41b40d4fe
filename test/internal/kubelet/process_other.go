//go:build !linux

package kubelet

import (
	"errors"
	"io"
	"os/exec"
)

func hasAllUsers() bool { return false }

func (*process) start(io.Writer) (*exec.Cmd, error) { return nil, errors.New("containers need Linux") }
