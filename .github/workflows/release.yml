# Builds the wheels and publishes the site, when a tag such as v0.2.0 is pushed.
#
# NOT YET RUN: this file has only been checked with actionlint. docs/installing.md says what has been
# tested on which system.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global safe.directory "$PWD"
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run release
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      # Only their headers are used. They lie within the project, so that Linux's container has them.
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-root-path: ${{ github.workspace }}/build/conda
          environment-name: headers
          create-args: cli11 fmt icu libboost-headers libhwy nlohmann_json xxhash
      # Microsoft's compiler has no integers of 128 bits.
      - if: runner.os == 'Windows'
        uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          release: false
          install: mingw-w64-ucrt-x86_64-gcc mingw-w64-ucrt-x86_64-zlib
      - uses: pypa/cibuildwheel@v3.1
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl

  publish:
    if: github.ref_type == 'tag'
    needs: [check, wheels]
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.site.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: wheels-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.whl --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
      - id: site
        uses: actions/deploy-pages@v4
