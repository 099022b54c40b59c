package network

import (
	"path/filepath"
	"runtime"
	"testing"
)

func TestAnEncodersStoredPathShowsNoUserAndNoWholePath(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("these paths have no drive")
	}
	t.Setenv("HOME", "/no-homes/someone")
	for _, c := range []struct{ model, encoder, want string }{
		{"/no-work/out/m", "/no-work/out/bert", "./bert"},
		{"/no-work/out/m", "/no-work/encoders/bert", "../encoders/bert"},
		{"/no-homes/someone/out/m", "/no-homes/someone/encoders/bert", "../encoders/bert"},
		{"/no-work/m", "/no-homes/someone/encoders/bert", "~/encoders/bert"},
		{"/no-work/m", "/no-models/bert", "../no-models/bert"},
		{"/no-work/m", "/no-mounts/clients/acme/bert", "./bert"},
		{"/no-homes/someone/m", "/no-scratch/someone/bert", "./bert"},
		{"/no-scratch/shared/m", "/no-scratch/someone/bert", "./bert"},
		{"/no-work/m", "FacebookAI/xlm-roberta-base", "FacebookAI/xlm-roberta-base"},
	} {
		got := encoderFrom(c.model, c.encoder, true)
		if got != c.want {
			t.Errorf("%s stores %s as %s, want %s", c.model, c.encoder, got, c.want)
		}
		if back := storedFolder(c.model, encoderFrom(c.model, c.encoder, false)); filepath.IsAbs(c.encoder) && back != c.encoder {
			t.Errorf("without a cache, %s finds %s at %s", c.model, c.encoder, back)
		}
	}
}
