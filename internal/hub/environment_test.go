package hub

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func clearEnvironment(t *testing.T) {
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if strings.HasPrefix(name, "HF_") || name == "XDG_CACHE_HOME" || name == "TRANSFORMERS_OFFLINE" {
			t.Setenv(name, "")
		}
	}
}

func TestFromEnvironment(t *testing.T) {
	home := t.TempDir()
	clearEnvironment(t)
	t.Setenv("USERPROFILE", home)
	writeFile(t, filepath.Join(home, "hf", "token"), []byte("saved\n"))
	want := Client{Endpoint: "https://huggingface.co"}
	for _, step := range []struct {
		name, value string
		effect      func()
	}{
		{"HOME", home, func() { want.Cache = filepath.Join(home, ".cache", "huggingface", "hub") }},
		{"XDG_CACHE_HOME", "xdg", func() { want.Cache = filepath.Join("xdg", "huggingface", "hub") }},
		{"HF_HOME", "~/hf", func() { want.Cache, want.Token = filepath.Join(home, "hf", "hub"), "saved" }},
		{"HF_HOME", "~", func() { want.Cache, want.Token = filepath.Join(home, "hub"), "" }},
		{"HF_HOME", "$HOME/hf", func() { want.Cache, want.Token = filepath.Join(home, "hf", "hub"), "saved" }},
		{"HF_HUB_CACHE", "${XDG_CACHE_HOME}s/$NOT_SET/${NOT_SET}$", func() { want.Cache = "xdgs/$NOT_SET/${NOT_SET}$" }},
		{"HF_HUB_CACHE", "models", func() { want.Cache = "models" }},
		{"HF_TOKEN", "given", func() { want.Token = "given" }},
		{"HF_ENDPOINT", "mirror", func() { want.Endpoint = "mirror" }},
		{"TRANSFORMERS_OFFLINE", "1", func() { want.Offline = true }},
		{"HF_HUB_OFFLINE", "0", func() { want.Offline = false }},
		{"HF_HUB_OFFLINE", "True", func() { want.Offline = true }},
		{"HF_HUB_DISABLE_SYMLINKS", "on", func() { want.NoSymlinks = true }},
		{"HF_HUB_ETAG_TIMEOUT", "3", func() { want.LookupTimeout = 3 * time.Second }},
		{"HF_HUB_DOWNLOAD_TIMEOUT", "60", func() { want.StallTimeout = time.Minute }},
	} {
		t.Setenv(step.name, step.value)
		step.effect()
		if got := FromEnvironment(); fmt.Sprint(*got) != fmt.Sprint(want) {
			t.Errorf("after %s: %+v, want %+v", step.name, *got, want)
		}
	}
}

func TestImplicitTokenCanBeWithheld(t *testing.T) {
	for _, c := range []struct{ disable, given, want string }{
		{"", "", "Bearer saved"},
		{"0", "given", "Bearer given"},
		{"1", "", ""},
		{"1", "given", ""},
	} {
		h, home := newFakeHub(t), t.TempDir()
		h.mirror = true
		writeFile(t, filepath.Join(home, "token"), []byte("saved"))
		clearEnvironment(t)
		t.Setenv("HF_HOME", home)
		t.Setenv("HF_ENDPOINT", h.URL)
		t.Setenv("HF_TOKEN", c.given)
		t.Setenv("HF_HUB_DISABLE_IMPLICIT_TOKEN", c.disable)
		wantModel(t, FromEnvironment(), pinned)
		for _, r := range h.seen() {
			if got := r.Header.Get("Authorization"); got != c.want {
				t.Errorf("%+v: %s got the authorization %q", c, r.URL, got)
			}
		}
	}
}
