// Package cachedir says where to keep files that only save time.
package cachedir

import (
	"os"
	"path/filepath"
)

// Path returns the place of a file or folder, or nothing if there is no folder for caches.
func Path(name string) string {
	if folder := os.Getenv("SENTIGRAPH_CACHE"); folder != "" {
		return filepath.Join(folder, name)
	}
	user, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(user, "sentigraph", name)
}
