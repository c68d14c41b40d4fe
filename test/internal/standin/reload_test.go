package standin_test

import (
	"errors"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

func responding(status string) string {
	return oneBackend + "routes:" + route("/", "action: {type: respond, status: "+status+"},")
}

func TestRejectedReloadKeepsTheOldConfig(t *testing.T) {
	g := newGateway(t)
	g.start(responding("201"))
	g.reload("config_reload_rejected", func() { g.write("dwara.yaml", g.expand(responding("600"))) })
	g.reload("config_reload_read_failed", func() { g.write("dwara.yaml", []byte("unknown: 1")) })
	g.reload("config_reload_unchanged", func() { g.configure("# a comment" + responding("201")) })
	g.expect("/", "201")
	g.reconfigure(responding("202"))
	g.expect("/", "202")
	g.expect("/metrics", "config_generation 2")
}

func TestMountedVolumeReloadsOnlyOnSIGHUP(t *testing.T) {
	g := newGateway(t)
	in := func(name string) string { return filepath.Join(g.dir, name) }
	swap := func(status string) {
		g.write(status+"/dwara.yaml", g.expand(responding(status)))
		g.must(errors.Join(os.Symlink(status, in("..data_tmp")), os.Rename(in("..data_tmp"), in("..data"))))
	}
	swap("201")
	g.must(os.Symlink("..data/dwara.yaml", in("dwara.yaml")))
	g.launch()
	g.await("/", "201")
	swap("202")
	time.Sleep(time.Second) // Nothing shows that no reload is coming. One would come after 250 ms.
	g.expect("/", "201")
	g.must(g.Signal(syscall.SIGHUP))
	g.await("/", "202")
}

func TestSIGTERMStopsAcceptingAndDrains(t *testing.T) {
	g := newGateway(t)
	g.backend("a", func(w http.ResponseWriter, r *http.Request) {
		_ = g.Signal(syscall.SIGTERM)
		_ = g.Await(r.Context(), func() error {
			conn, err := net.Dial("tcp", g.address("http"))
			if err != nil {
				return nil
			}
			return errors.Join(errors.New("still accepting"), conn.Close())
		})
		echo("a")(w, r)
	})
	g.start(oneBackend + "routes:" + route("/", ""))
	g.expect("/", "backend=a")
	<-g.Done()
	g.must(g.Stop())
}
