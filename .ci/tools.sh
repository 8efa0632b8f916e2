# shellcheck shell=bash disable=SC2154
# The tools of .ci/run that do not come from apt. Each use_NAME installs one if it is missing, and puts it on PATH.

# shellcheck source=.ci/emscripten.sh
. "$root/.ci/emscripten.sh"

# use_conda_package PACKAGE PROGRAM...: keeps a package of conda-forge in the user's cache.
use_conda_package() {
    local package=$1 prefix=$cache/${1/=/-} program
    shift
    mkdir -p "$cache" "$work/bin"
    {
        flock 9
        if ! "$prefix/bin/$1" --version >/dev/null 2>&1; then
            if ! command -v micromamba >/dev/null; then
                echo "Install micromamba, which would fetch $package, or put its $1 on PATH." >&2
                return 1
            fi
            echo "Installing: $package, into $prefix"
            rm -rf "$prefix"
            micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$package"
        fi
        # Only these programs go on PATH, because a prefix may also have a Python.
        for program in "$@"; do
            [ "$work/bin/$program" -ef "$prefix/bin/$program" ] || ln -sf "$prefix/bin/$program" "$work/bin"
        done
    } 9>"$cache/lock"
    PATH=$work/bin:$PATH
}

# Debian has no IfcOpenShell.
use_ifcconvert() {
    command -v IfcConvert >/dev/null || use_conda_package ifcopenshell IfcConvert
}

# Debian 12 has Node.js 18, which is too old for the tools that check the JavaScript.
use_node() {
    if command -v npm >/dev/null && node -e 'process.exit(+(parseInt(process.versions.node) < 20))'; then return; fi
    use_conda_package nodejs=22 node npm npx
}

# fetch_tools_for STAGE...: starts early what those stages would otherwise wait for.
fetch_tools_for() {
    case " $* " in *" tests "* | *" sanitize "*) use_ifcconvert ;; esac
    case " $* " in *" wasm "* | *" javascript "*)
        use_node
        if command -v micromamba >/dev/null; then use_emcc_on_path || use_cached_emcc || install_emscripten; fi
        ;;
    esac
}
