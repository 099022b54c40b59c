package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var updateScripts = flag.Bool("update-scripts", false, "rewrite the files that a script's cmp finds different")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"sentigraph": main})
}

// TestScripts runs testdata/script/*.txtar, each in an empty folder with an empty
// home. $SHARED is the folder "shared" beside the checkout, and a script that
// reads it starts with
//
//	[!shared] skip 'needs ../shared beside the checkout'
func TestScripts(t *testing.T) {
	shared, err := filepath.Abs(filepath.Join("..", "..", "..", "shared"))
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		UpdateScripts:       *updateScripts,
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, ".home")
			env.Setenv("HOME", home)
			env.Setenv("SHARED", shared)
			return os.Mkdir(home, 0o777)
		},
		Condition: func(name string) (bool, error) {
			if name != "shared" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			_, err := os.Stat(shared)
			if os.Getenv("SENTIGRAPH_REQUIRE_CORPORA") != "" {
				return true, err
			}
			return err == nil, nil
		},
	})
}
