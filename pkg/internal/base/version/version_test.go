package version

import (
	"runtime/debug"
	"testing"
)

func TestVersionComesFromTheLinkerThenTheToolchain(t *testing.T) {
	for _, test := range []struct{ linked, recorded, want string }{
		{"v1.2.3", "v0.0.0-20260102030405-abcdefabcdef", "v1.2.3"},
		{"", "v1.2.3+dirty", "v1.2.3+dirty"},
		{"", "(devel)", Development},
		{"", "", Development},
	} {
		if got := describe(test.linked, &debug.BuildInfo{Main: debug.Module{Version: test.recorded}}).Version; got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestAModifiedTreeShows(t *testing.T) {
	got := describe("", &debug.BuildInfo{Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: "abc"}, {Key: "vcs.modified", Value: "true"}}})
	if got.Commit != "abc" || !got.Modified {
		t.Errorf("got %+v", got)
	}
}
