name: assetbuild
description: Fails if the committed robot models are stale or edited, and writes their physical changes to the job summary.

inputs:
  recipes:
    description: Recipes or folders of them, one a line. The default is assetbuild.yaml, or else recipes/.
    default: ""
  out:
    description: The folder of the committed models.
    default: build
  variants:
    description: The variants that they were built with, one a line.
    default: ""
  format:
    description: The --format that they were built with.
    default: ""
  deny-warnings:
    description: Whether a warning about a model fails the check.
    default: "false"
  base:
    description: The revision to compare with. If it is empty, there is no comparison.
    default: ${{ github.event.pull_request.base.sha || github.event.before }}
  working-directory:
    description: The folder that the paths are relative to.
    default: .

runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: |
        digest=$(bash "$GITHUB_ACTION_PATH/.github/scripts/source-digest")
        echo "digest=$digest" >>"$GITHUB_OUTPUT"
        echo "$RUNNER_TEMP/assetbuild/bin" >>"$GITHUB_PATH"
        echo "ASSETBUILD_CACHE_DIR=${ASSETBUILD_CACHE_DIR:-$RUNNER_TEMP/assetbuild-cache}" >>"$GITHUB_ENV"

    - id: program
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/assetbuild
        key: assetbuild-program-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}

    - id: install
      if: steps.program.outputs.cache-hit != 'true'
      shell: bash
      env:
        RELEASES: ${{ github.server_url }}/${{ github.action_repository || github.repository }}/releases/download
        DIGEST: ${{ steps.source.outputs.digest }}
      run: |
        if ! bash "$GITHUB_ACTION_PATH/.github/scripts/fetch-release" "$RELEASES" "$DIGEST" "$RUNNER_TEMP/assetbuild/bin"; then
          echo "No released program fits this revision and this runner, so it is compiled."
          cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/assetbuild"
        fi

    - if: steps.program.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/assetbuild
        key: ${{ steps.program.outputs.cache-primary-key }}

    - uses: actions/cache@v4
      with:
        path: ${{ env.ASSETBUILD_CACHE_DIR }}
        key: assetbuild-steps-${{ runner.os }}-${{ runner.arch }}-${{ github.sha }}
        restore-keys: assetbuild-steps-${{ runner.os }}-${{ runner.arch }}-

    - id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        RECIPES: ${{ inputs.recipes }}
        OUT: ${{ inputs.out }}
        VARIANTS: ${{ inputs.variants }}
        FORMAT: ${{ inputs.format }}
        DENY_WARNINGS: ${{ inputs.deny-warnings }}
      run: |
        arguments=(--out "$OUT")
        while IFS= read -r line; do [ -z "$line" ] || arguments+=("$line"); done <<<"$RECIPES"
        while IFS= read -r line; do [ -z "$line" ] || arguments+=(--variant "$line"); done <<<"$VARIANTS"
        [ -z "$FORMAT" ] || arguments+=(--format "$FORMAT")
        [ "$DENY_WARNINGS" != true ] || arguments+=(--deny-warnings)
        assetbuild build --check "${arguments[@]}"

    # It compares the recipes, so it also says what a stale model lacks.
    - id: diff
      if: ${{ !cancelled() && steps.check.outcome != 'skipped' && inputs.base != '' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        RECIPES: ${{ inputs.recipes }}
        VARIANTS: ${{ inputs.variants }}
        BASE: ${{ inputs.base }}
      run: |
        if ! git cat-file -e "$BASE^{commit}" 2>/dev/null; then
          git fetch --quiet --no-tags --depth 1 origin "$BASE" || { echo "There is no revision $BASE to compare with."; exit 0; }
          BASE=FETCH_HEAD
        fi
        arguments=(--rev "$BASE" --markdown)
        while IFS= read -r line; do [ -z "$line" ] || arguments+=("$line"); done <<<"$RECIPES"
        while IFS= read -r line; do [ -z "$line" ] || arguments+=(--variant "$line"); done <<<"$VARIANTS"
        # A base that does not build must not block the change that mends it.
        assetbuild diff "${arguments[@]}" >>"$GITHUB_STEP_SUMMARY" ||
          echo "Not every model could be compared; the log says why." >>"$GITHUB_STEP_SUMMARY"
        assetbuild cache gc --max-size 2GB
