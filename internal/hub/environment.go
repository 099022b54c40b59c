package hub

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// FromEnvironment returns a client set up by the variables that huggingface_hub reads:
//
//	HF_HOME                        holds hub and token; $XDG_CACHE_HOME/huggingface, or ~/.cache/huggingface
//	HF_HUB_CACHE                   the cache alone; $HF_HOME/hub
//	HF_ENDPOINT                    a mirror's URL
//	HF_TOKEN                       the token; the content of $HF_TOKEN_PATH, or of $HF_HOME/token
//	HF_HUB_DISABLE_IMPLICIT_TOKEN  1 sends no token
//	HF_HUB_OFFLINE                 1 forbids the network; $TRANSFORMERS_OFFLINE
//	HF_HUB_DISABLE_SYMLINKS        1 keeps symbolic links out of the cache
//	HF_HUB_ETAG_TIMEOUT            seconds that the hub may take to describe a file; 10
//	HF_HUB_DOWNLOAD_TIMEOUT        seconds that a download may go without a byte; 30
//
// Defaults follow the semicolons. A path may start with ~, and may hold other variables.
func FromEnvironment() *Client {
	userHome, _ := os.UserHomeDir() // without one, Fetch asks for HF_HOME
	folder := func(variable, parent, name string) string {
		path := expandVariables(os.Getenv(variable))
		if path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/") {
			path, parent, name = "", userHome, path[1:]
		}
		if path != "" || parent == "" {
			return path
		}
		return filepath.Join(parent, name)
	}
	home := folder("HF_HOME", folder("XDG_CACHE_HOME", userHome, ".cache"), "huggingface")
	return &Client{
		Cache:         folder("HF_HUB_CACHE", home, "hub"),
		Endpoint:      cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"),
		Token:         implicitToken(folder("HF_TOKEN_PATH", home, "token")),
		Offline:       isTrue(cmp.Or(os.Getenv("HF_HUB_OFFLINE"), os.Getenv("TRANSFORMERS_OFFLINE"))),
		NoSymlinks:    isTrue(os.Getenv("HF_HUB_DISABLE_SYMLINKS")),
		LookupTimeout: seconds(os.Getenv("HF_HUB_ETAG_TIMEOUT")),
		StallTimeout:  seconds(os.Getenv("HF_HUB_DOWNLOAD_TIMEOUT")),
	}
}

// implicitToken returns HF_TOKEN or the saved token: huggingface_hub counts both as implicit.
func implicitToken(path string) string {
	if isTrue(os.Getenv("HF_HUB_DISABLE_IMPLICIT_TOKEN")) {
		return ""
	}
	saved, _ := os.ReadFile(path) // most users have none
	return strings.TrimSpace(cmp.Or(os.Getenv("HF_TOKEN"), string(saved)))
}

// expandVariables replaces $NAME, ${NAME} and, on Windows, %NAME%. Unlike
// os.ExpandEnv it keeps one that is not set, as Python does, so both find one cache.
func expandVariables(path string) string {
	if !strings.ContainsAny(path, "$%") {
		return path
	}
	pattern := `\$\w+|\$\{[^}]*\}`
	if runtime.GOOS == "windows" {
		pattern += `|%[^%]+%`
	}
	return regexp.MustCompile(pattern).ReplaceAllStringFunc(path, func(variable string) string {
		if value, found := os.LookupEnv(strings.Trim(variable, "${}%")); found {
			return value
		}
		return variable
	})
}

func isTrue(s string) bool {
	switch strings.ToLower(s) {
	case "1", "on", "yes", "true":
		return true
	}
	return false
}

// seconds returns 0, the default, for anything but a whole number.
func seconds(s string) time.Duration {
	n, _ := strconv.ParseUint(s, 10, 32)
	return time.Duration(n) * time.Second
}
