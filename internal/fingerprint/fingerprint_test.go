package fingerprint

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestBuildIsWhatTheGoCommandSays(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	out, err := exec.CommandContext(t.Context(), "go", "tool", "buildid", self).Output()
	if err != nil {
		t.Skipf("needs go tool buildid: %v", err)
	}
	if id := strings.TrimSpace(string(out)); !strings.HasSuffix(id, "/"+Build()) {
		t.Errorf("got %s, want the end of %s", Build(), id)
	}
}

func TestProgramsWithoutABuildIDDifferByTheirLastByte(t *testing.T) {
	ids := map[string]bool{}
	for _, end := range []string{"a", "b", "a"} {
		path := filepath.Join(t.TempDir(), "program")
		if err := os.WriteFile(path, append(make([]byte, 1<<17), end...), 0o666); err != nil {
			t.Fatal(err)
		}
		id, err := identify(path)
		if err != nil {
			t.Fatal(err)
		}
		ids[id] = true
	}
	if len(ids) != 2 {
		t.Errorf("two programs have the identities %v", ids)
	}
}
