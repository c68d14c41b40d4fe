package kubelet

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
)

// process is all that is needed to start a container.
type process struct {
	root         string // an empty folder to mount the container's files on
	readOnlyRoot bool
	mounts       []mount
	program      string // inside the root
	args, env    []string
	user, group  int64
	extraGroups  []int64
}

type mount struct {
	source, target string
	readOnly       bool
}

func (c *container) describeProcess() (*process, error) {
	image, err := c.pod.node.image(c.spec.Image)
	if err != nil {
		return nil, err
	}
	env, err := c.environment(image)
	if err != nil {
		return nil, err
	}
	p := &process{root: filepath.Join(c.pod.dir, "root"), program: image.Entrypoint, env: env.list()}
	p.mounts = append(c.mounts(), mount{image.Program, image.Entrypoint, true})
	command := c.spec.Command
	if len(command) == 0 {
		command = []string{image.Entrypoint}
	}
	if command[0] != image.Entrypoint && command[0] != path.Base(image.Entrypoint) {
		return nil, fmt.Errorf("image %s has only %s, not %s", c.spec.Image, image.Entrypoint, command[0])
	}
	for _, arg := range slices.Concat(command, c.spec.Args) {
		p.args = append(p.args, env.expand(arg))
	}
	return p, c.applySecurity(p, image)
}

func (c *container) applySecurity(p *process, image Image) error {
	own, shared := valueOf(c.spec.SecurityContext), c.pod.security()
	p.readOnlyRoot = valueOf(own.ReadOnlyRootFilesystem)
	p.user, p.group = *cmp.Or(own.RunAsUser, shared.RunAsUser, &image.User), *cmp.Or(own.RunAsGroup, shared.RunAsGroup, &image.User)
	if shared.FSGroup != nil {
		p.extraGroups = append(p.extraGroups, *shared.FSGroup)
	}
	if p.user == 0 && valueOf(cmp.Or(own.RunAsNonRoot, shared.RunAsNonRoot)) {
		return errors.New("runAsNonRoot is set, and the image would run as root")
	}
	return nil
}

func (c *container) mounts() []mount {
	p := c.pod
	mounts := []mount{{p.volumePath(resolverVolume, "resolv.conf"), "/etc/resolv.conf", true}}
	if p.mountsToken() {
		mounts = append(mounts, mount{p.volumePath(tokenVolume, ""), "/var/run/secrets/kubernetes.io/serviceaccount", true})
	}
	for _, m := range c.spec.VolumeMounts {
		mounts = append(mounts, mount{p.volumePath(m.Name, m.SubPath), m.MountPath, m.ReadOnly})
	}
	// A folder must be mounted before what lies inside it.
	slices.SortStableFunc(mounts, func(a, b mount) int { return len(a.target) - len(b.target) })
	return mounts
}
