# The tests, on three systems. A tag such as v0.2.0 also makes a draft release, with the wheel,
# the Windows zip and the APK. docs/contributing.md says how to make one.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    # Debian, since Ubuntu's Chromium is a snap, and its AppArmor forbids `unshare`.
    container:
      image: python:3.11-bookworm
      # The tests mount a small disk in order to fill it, and wait for killed programs to be reaped.
      options: --privileged --init
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
        with:
          init-shell: none
      - name: Let git read a checkout that another user owns
        run: git config --system --add safe.directory '*'
      - run: .ci/run

  everyday:
    strategy:
      fail-fast: false
      matrix:
        # Neither has a graphics card. On Windows the app falls back on Direct3D's software
        # renderer. On macOS it cannot open a window, and the tests that need one are skipped.
        system: [windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/test-tools
      - name: Give loopback the second address that it has elsewhere
        if: runner.os == 'macOS'
        run: sudo ifconfig lo0 alias 127.0.0.2
      - run: python run.py test
        shell: pwsh # Git's bash would put its own tools before Windows's

  version:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Check that the tag names the version
        shell: python
        run: |
          import os, pathlib, sys, tomllib

          version = tomllib.loads(pathlib.Path("pyproject.toml").read_text())["project"]["version"]
          if (tag := os.environ["GITHUB_REF_NAME"]) != f"v{version}":
              sys.exit(f"The tag is {tag}, but pyproject.toml has version {version}.")

  wheel-and-zip:
    needs: version
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    container: python:3.11-bookworm # the zip takes some licences' texts from Debian's packages
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
        with:
          init-shell: none
      - run: pip install uv
      - run: uv build --wheel --out-dir dist/release
      - run: packaging/windows/build --out dist/release
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-and-zip
          path: dist/release
          if-no-files-found: error

  zip-on-windows:
    needs: wheel-and-zip
    runs-on: windows-2025
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/test-tools
      - uses: actions/download-artifact@v8
        with:
          name: wheel-and-zip
          path: dist
      - name: Unpack the zip, and use it
        shell: pwsh
        env:
          CHROMIUM: C:\Program Files\Google\Chrome\Application\chrome.exe
        run: |
          $place = "$env:RUNNER_TEMP\Мои игры"
          Expand-Archive dist\*.zip $place
          python run.py test -n0 --no-skips tests/installed "--installed='$place\Tableside\companion.exe'"

  unsigned-apk:
    needs: version
    runs-on: ubuntu-24.04
    timeout-minutes: 240
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
      - name: Make room, since buildozer fetches an SDK and NDK of its own
        run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet /usr/local/.ghcup
      - name: Install what the recipes need, besides the runner's rustup and CMake
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq autopoint gettext libffi-dev libltdl-dev libncurses-dev zlib1g-dev
      - name: Accept the Android SDK's licence, and ask for an APK in place of a bundle
        run: |
          cat >>packaging/android/buildozer.spec <<END
          [app@github]
          android.accept_sdk_license = True
          android.release_artifact = apk
          END
      - name: Build
        run: |
          unset "${!ANDROID_@}" # Gradle refuses to choose between two SDKs
          packaging/android/build --profile github android release
      - uses: actions/upload-artifact@v7
        with:
          name: unsigned-apk
          path: dist/android/bin/*.apk
          if-no-files-found: error

  release:
    needs: [linux, everyday, zip-on-windows]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: wheel-and-zip
      - name: Make a draft
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*.whl ./*.zip

  # Android updates an app only from an APK with the same key, and uninstalling deletes the saves.
  # So there is one lasting key, which is kept away from the build and all that it downloads.
  release-apk:
    needs: [release, unsigned-apk]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: unsigned-apk
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq apksigner
      - name: Sign
        env:
          KEYSTORE: ${{ secrets.ANDROID_KEYSTORE }}
          PASSWORD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
        run: |
          : "${KEYSTORE:?Add the secret ANDROID_KEYSTORE, and run this job again.}"
          : "${PASSWORD:?Add the secret ANDROID_KEYSTORE_PASSWORD, and run this job again.}"
          base64 --decode --ignore-garbage <<<"$KEYSTORE" >"$RUNNER_TEMP/keystore"
          apksigner sign --ks "$RUNNER_TEMP/keystore" --ks-pass env:PASSWORD \
              --out "tableside-${GITHUB_REF_NAME#v}.apk" ./*-unsigned.apk
      - name: Add it to the draft
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
        run: gh release upload "$GITHUB_REF_NAME" "tableside-${GITHUB_REF_NAME#v}.apk"
