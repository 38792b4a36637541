#!/usr/bin/env bash
# Windows CPython under Wine, kept in FOLDER. It needs micromamba, and Debian's wine, wine64 and
# binutils-mingw-w64-x86-64.
#
#   wine.sh FOLDER create
#   wine.sh FOLDER install PIP-ARGUMENTS...
#   wine.sh FOLDER python ARGUMENTS...
set -euo pipefail

version=3.12
folder=$(realpath -m "$1")
export WINEPREFIX=$folder/prefix WINEARCH=win64 WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
export WINEPATH="Z:$folder/python;Z:$folder/python/Library/bin"
export LC_ALL=C.UTF-8 # Wine reads the names of files by it. Windows' own code page stays 1252.
unset DISPLAY WAYLAND_DISPLAY PYTHONPATH

create() {
    rm -rf "$folder"
    mkdir -p "$folder"
    micromamba create --yes --quiet --prefix "$folder/python" --platform win-64 --channel conda-forge "python=$version"
    rm -rf "$folder/python/lib" # Windows would take it for Lib.
    wine wineboot --init
    wine winecfg -v win10
    fill_the_gaps_of_wine_8
    wineserver --wait
}

fill_the_gaps_of_wine_8() {
    # Wheels written in Rust take their random bytes from this library.
    printf 'LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$folder/random.def"
    x86_64-w64-mingw32-ld --shared --entry 0 "$folder/random.def" \
        -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
    # Python does without WMI and CopyFile2 if it finds them missing.
    rm "$folder/python/DLLs/_wmi.pyd"
    echo 'import _winapi; del _winapi.CopyFile2' >"$folder/python/Lib/sitecustomize.py"
}

install() {
    "${PYTHON:-python3}" -m pip install --quiet --no-compile --upgrade --target "$folder/python/Lib/site-packages" \
        --platform win_amd64 --python-version $version --only-binary :all: "$@"
}

python() {
    # Through pipes, which Windows programs understand, unlike a Linux terminal or file.
    wine "$folder/python/python.exe" "$@" </dev/null 2>&1 | cat
}

"${@:2}"
