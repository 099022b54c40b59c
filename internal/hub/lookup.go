package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

const (
	commitHeader     = "X-Repo-Commit"
	linkedETagHeader = "X-Linked-Etag"
	linkedSizeHeader = "X-Linked-Size"
)

func (c *Client) fileURL(repo Repo, name string) string {
	path := (&url.URL{Path: name}).EscapedPath()
	return strings.TrimRight(c.Endpoint, "/") + "/" + repo.Name + "/resolve/" + url.PathEscape(repo.Revision) + "/" + path
}

// lookup asks the hub for a file's size and hash, and for the revision's commit.
func (c *Client) lookup(ctx context.Context, repo Repo, name string) (file File, commit string, err error) {
	var response *http.Response
	err = c.retry(ctx, name, func() (err error) {
		patience := cmp.Or(c.LookupTimeout, defaultLookupTimeout)
		ctx, cancel := context.WithTimeoutCause(ctx, patience, fmt.Errorf("no answer in %v", patience))
		defer cancel()
		if response, err = c.request(ctx, http.MethodHead, c.fileURL(repo, name), 0); err != nil {
			return err
		}
		return response.Body.Close()
	})
	if status, found := errors.AsType[*statusError](err); found && status.code < http.StatusRequestTimeout {
		return File{}, "", fmt.Errorf("%w: check the model's name and revision, and if it is private or gated, that HF_TOKEN is set and HF_HUB_DISABLE_IMPLICIT_TOKEN is not", err)
	}
	if err != nil {
		return File{}, "", err
	}

	commit = cmp.Or(firstHeader(response, commitHeader), repo.Revision)
	etag := cmp.Or(firstHeader(response, linkedETagHeader), response.Header.Get("ETag"))
	digest := strings.Trim(strings.TrimPrefix(etag, "W/"), `"`)
	// These two become paths in the cache, so nothing but hex may pass.
	if !isGitID(commit) || !isDigest(digest) {
		return File{}, "", fmt.Errorf("%s gave no commit or no hash to check the file by: is HF_ENDPOINT a Hugging Face hub?", response.Request.URL.Host)
	}
	if isGitID(repo.Revision) && commit != repo.Revision {
		return File{}, "", fmt.Errorf("%s offers commit %s, not %s", response.Request.URL.Host, commit, repo.Revision)
	}
	size, err := strconv.ParseInt(firstHeader(response, linkedSizeHeader), 10, 64)
	if err != nil {
		size = response.ContentLength
	}
	repo.Revision = commit
	return File{Name: name, URL: c.fileURL(repo, name), Size: max(size, 0), Digest: digest}, commit, nil
}

// firstHeader returns the header's value in the earliest response, of a chain of
// redirects, that has it.
func firstHeader(last *http.Response, name string) (value string) {
	for r := last; r != nil; r = r.Request.Response {
		value = cmp.Or(r.Header.Get(name), value)
	}
	return value
}
