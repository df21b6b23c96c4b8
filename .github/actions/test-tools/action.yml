name: Tools for the tests
description: Puts Python and Poppler on PATH, on Windows or macOS.

runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      with:
        python-version: "3.11"
    - id: poppler
      uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
      with:
        environment-name: poppler
        create-args: poppler
        init-shell: none
    - shell: bash
      env:
        PROGRAMS: ${{ steps.poppler.outputs.environment-path }}/${{ runner.os == 'Windows' && 'Library/bin' || 'bin' }}
      run: echo "$PROGRAMS" >>"$GITHUB_PATH"
