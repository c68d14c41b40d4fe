package kubelet

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// systemFolders are what a dynamically linked Go program needs of this machine.
var systemFolders = []string{"/dev", "/proc", "/lib", "/lib64", "/usr/lib", "/usr/lib64"}

// hasAllUsers is false in a user namespace that maps only a few.
var hasAllUsers = sync.OnceValue(func() bool {
	mapping, _ := os.ReadFile("/proc/self/uid_map")
	return strings.Contains(string(mapping), "4294967295")
})

// start must run on a thread of its own, to which it gives a private set of mounts. The process dies with that thread.
func (p *process) start(output io.Writer) (*exec.Cmd, error) {
	if err := p.assembleRoot(); err != nil {
		return nil, err
	}
	attributes := &syscall.SysProcAttr{Chroot: p.root, Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if hasAllUsers() {
		attributes.Credential = &syscall.Credential{Uid: uint32(p.user), Gid: uint32(p.group)}
		for _, group := range p.extraGroups {
			attributes.Credential.Groups = append(attributes.Credential.Groups, uint32(group))
		}
	}
	command := &exec.Cmd{Path: p.program, Args: p.args, Env: p.env, Dir: "/", Stdout: output, Stderr: output, SysProcAttr: attributes}
	return command, command.Start()
}

func (p *process) assembleRoot() error {
	if err := unix.Unshare(unix.CLONE_NEWNS); err != nil {
		return fmt.Errorf("make a mount namespace: %w", err)
	}
	// Nothing may be mounted until mounts have stopped reaching the machine's own namespace.
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return fmt.Errorf("make mounts private: %w", err)
	}
	unix.Umask(0o022)
	if err := errors.Join(os.MkdirAll(p.root, 0o755), unix.Mount("tmpfs", p.root, "tmpfs", 0, "mode=0755")); err != nil {
		return fmt.Errorf("mount the root: %w", err)
	}
	var mounts []mount
	for _, folder := range systemFolders {
		if _, err := os.Stat(folder); err == nil {
			mounts = append(mounts, mount{folder, folder, true})
		}
	}
	for _, m := range append(mounts, p.mounts...) {
		if err := bind(m.source, filepath.Join(p.root, m.target), m.readOnly); err != nil {
			return fmt.Errorf("mount %s: %w", m.target, err)
		}
	}
	if p.readOnlyRoot {
		return makeReadOnly(p.root)
	}
	return nil
}

func bind(source, target string, readOnly bool) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	if info.IsDir() {
		err = os.MkdirAll(target, 0o755)
	} else {
		err = errors.Join(os.MkdirAll(filepath.Dir(target), 0o755), os.WriteFile(target, nil, 0o644))
	}
	if err != nil {
		return err
	}
	if err := unix.Mount(source, target, "", unix.MS_BIND|unix.MS_REC, ""); err != nil || !readOnly {
		return err
	}
	return makeReadOnly(target)
}

func makeReadOnly(mountPoint string) error {
	return unix.MountSetattr(unix.AT_FDCWD, mountPoint, 0, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY})
}
