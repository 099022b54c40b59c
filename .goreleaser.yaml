# Builds the archives and wheels that docs/install.md describes: goreleaser release --snapshot --clean
version: 2
project_name: sentigraph

before:
  hooks:
    - bash .ci/archive-extras .archive-extras

builds:
  - main: ./cmd/sentigraph
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    env: [CGO_ENABLED=0]
    # The go command stamps --version, since GoReleaser knows no tag or commit in a clone without a remote.
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    hooks:
      post:
        - bash .ci/wheel "{{ .Path }}" {{ .Os }}_{{ .Arch }} dist

archives:
  - name_template: "{{ .ProjectName }}_{{ .Os }}_{{ .Arch }}"
    wrap_in_directory: true
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    # These keep their paths, so that the manual's links and commands work in the archive.
    files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - docs/*
      - models/pretrained/*.md
      - models/pretrained/*.toml
      - models/pretrained/lexicon.tsv
      - examples/*.*
      - examples/spark/*.py
      - examples/spark/requirements.txt
      - python/sentigraph/*.py
      - src: .archive-extras/*
        dst: .

checksum:
  name_template: checksums.txt
  extra_files:
    - glob: dist/*.whl

changelog:
  disable: true

release:
  disable: true
