//go:build !linux

package fleet

import "syscall"

// childAttributes leave a child in its parent's group, so that Ctrl-C at least reaches it.
func childAttributes() *syscall.SysProcAttr { return nil }
