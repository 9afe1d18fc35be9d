name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's packages.
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates procps
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
      - run: .ci/run
      - name: Check that the tag names this version
        run: test "v$(bin/chiaro --version | cut -d' ' -f2)" = "$GITHUB_REF_NAME"
      - run: ci/package dist && cd dist && sha256sum chiaro-*.tar.gz >SHA256SUMS
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist

  # Only this job may write, and it runs none of the project's code.
  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md." ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
