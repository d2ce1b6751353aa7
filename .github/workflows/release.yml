# On a tag such as v0.1.0, builds and tests a binary and a wheel for each system, and gathers them in a draft release.
name: release
on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A binary needs the C library of the system that built it, or a later one.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"

      - name: Build the binary
        run: |
          mkdir package dist
          .github/scripts/source-digest >package/source-digest
          cargo build --release --locked
          program=assetbuild
          [ "$RUNNER_OS" != Windows ] || program=assetbuild.exe
          cp "target/release/$program" README.md LICENSE-* package
          if [ "$("package/$program" --version)" != "assetbuild ${GITHUB_REF_NAME#v}" ]; then
            echo "The tag $GITHUB_REF_NAME is not the version in Cargo.toml." >&2
            exit 1
          fi
          tar -czf "dist/assetbuild-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C package .
          echo "ASSETBUILD=package/$program" >>"$GITHUB_ENV"

      - name: Hold every step to its golden digest
        run: cargo test --locked --test e2e golden

      # On Linux this runs in a container with an older C library, which must not reuse what was compiled above.
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --out wheels --target-dir target/wheel
          manylinux: "2_28"

      - name: Test the wheel against the binary
        run: |
          python -m pip install wheels/*.whl --requirement tests/python/requirements.txt
          python -m pytest tests/python
          assetbuild --version
          cp wheels/*.whl dist

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        working-directory: dist
        run: |
          sha256sum assetbuild-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
