# Any file may be a source, and the check is quick, so it always runs.
- id: assetbuild-check
  name: assetbuild build --check
  description: Fails if the built models are stale or edited. It compiles assetbuild once, which needs Rust.
  entry: assetbuild build --check
  language: python
  pass_filenames: false
  always_run: true
- id: assetbuild-check-system
  name: assetbuild build --check
  description: The same, with the assetbuild on the PATH.
  entry: assetbuild build --check
  language: system
  pass_filenames: false
  always_run: true
