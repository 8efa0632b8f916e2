#!/usr/bin/env bash
# Runs a command with Emscripten on PATH, and first installs what a WebAssembly build lacks.
#
# usage: .ci/emscripten.sh COMMAND...     such as: .ci/emscripten.sh emcmake cmake -B build-wasm
#        .ci/emscripten.sh --installed    succeeds if nothing would be installed
# It takes an emcc on PATH if that works. Otherwise micromamba installs conda-forge's into the user's cache
# (2 GB). Without micromamba, apt installs Debian's (800 MB). CMake, Ninja and cglm come from apt.
set -euo pipefail
# shellcheck source=.ci/setup.sh
. "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

emscripten_version=4.0.9
emscripten=$cache/emscripten-$emscripten_version
emcc_folder=$emscripten/lib/emscripten-$emscripten_version
binaryen=$cache/binaryen-121 # conda-forge pairs this Emscripten with a Binaryen that is too old for it.

missing_tools() {
    command -v cmake >/dev/null || echo cmake
    command -v ninja >/dev/null || echo ninja-build
    [ -d /usr/include/cglm ] || [ -d /usr/local/include/cglm ] || echo libcglm-dev
}

# Only an optimised link runs Binaryen and the JavaScript minifier. The first one also compiles libc.
emcc_works() (
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    echo 'int main(void) { return 0; }' >"$folder/main.c"
    emcc -O2 -msimd128 -sSTRICT "$folder/main.c" -o "$folder/main.js"
)

use_emcc_on_path() {
    command -v emcc >/dev/null || return
    # Debian's emcc needs Debian's acorn, which a Node.js from elsewhere does not look for.
    if [ "$(command -v emcc)" -ef /usr/bin/emcc ]; then export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs; fi
    emcc_works >/dev/null 2>&1
}

# The prefix's own bin stays off PATH, because it also has a Clang, a Node.js and a Python.
enter_cache() {
    export PATH=$emcc_folder:$PATH EMSDK_PYTHON=$emscripten/bin/python3
}

use_cached_emcc() {
    [ -e "$emscripten/complete" ] && enter_cache
}

install_into_cache() {
    echo "Installing: emscripten and binaryen, into $cache"
    rm -rf "$emscripten" "$binaryen"
    micromamba create --yes --quiet --prefix "$emscripten" --channel conda-forge "emscripten=$emscripten_version"
    micromamba create --yes --quiet --prefix "$binaryen" --channel conda-forge binaryen=121
    rm -f "$emcc_folder/.emscripten" # It may be a hard link into micromamba's own cache.
    "$emscripten/bin/python3" -c 'import sys
print("LLVM_ROOT = %r\nNODE_JS = %r\nBINARYEN_ROOT = %r" % tuple(sys.argv[1:]))' \
        "$emscripten/bin" "$emscripten/bin/node" "$binaryen" >"$emcc_folder/.emscripten"
    enter_cache
    emcc_works
    touch "$emscripten/complete"
}

install_emscripten() {
    if command -v micromamba >/dev/null; then
        mkdir -p "$cache"
        {
            if command -v flock >/dev/null; then flock 9; fi
            use_cached_emcc || install_into_cache
        } 9>"$cache/emscripten.lock"
    else
        install_packages emscripten
        if [ -x /usr/bin/emcc ]; then PATH=/usr/bin:$PATH; fi # Ahead of an emcc that does not work.
        use_emcc_on_path || { echo "No working emcc was found. Install Emscripten or micromamba." && return 1; }
    fi
}

# Messages go to standard error, because `npm pack` prints the name of its tarball on standard output.
use_emscripten() {
    local tools
    read -ra tools <<<"$(missing_tools | xargs)"
    [ ${#tools[@]} = 0 ] || install_packages "${tools[@]}" >&2
    use_emcc_on_path || use_cached_emcc || install_emscripten >&2
}

[ "${BASH_SOURCE[0]}" = "$0" ] || return 0 # .ci/stages.sh wants only the functions.
case ${1:-} in
"") print_usage >&2 && exit 2 ;;
-h | --help) print_usage ;;
--installed) [ -z "$(missing_tools)" ] && { use_cached_emcc || use_emcc_on_path; } ;;
*)
    use_emscripten
    exec "$@"
    ;;
esac
