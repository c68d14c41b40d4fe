package fleet

import "syscall"

// childAttributes give a child a group of its own, so that Ctrl-C leaves the order of stopping to its parent.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
