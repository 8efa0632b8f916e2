# shellcheck shell=bash disable=SC2034
# What examples/run, tests/run and .ci/run share: the packages that they need, and the build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/vrcollide # For large tools that Debian lacks.

# Debian's and Ubuntu's names.
library_packages=(gcc g++ libc6-dev make cmake ninja-build libcglm-dev zlib1g-dev)
model_packages=("${library_packages[@]}" pkg-config libpopt-dev libstb-dev libassimp-dev
    libtinygltf-dev rapidjson-dev libmeshoptimizer-dev libdraco-dev)
example_packages=("${model_packages[@]}" python3 python3-glad libglfw3-dev libgl1 libgl1-mesa-dri)
display_packages=(xvfb xauth)
test_packages=("${example_packages[@]}" "${display_packages[@]}" libcmocka-dev xdotool git file dpkg-dev
    locales assimp-testmodels python3-pycparser)

# A package counts when it or one that provides it is installed, as pkgconf does pkg-config.
missing_packages() {
    local installed package
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides} \n' | grep '^installed' | tr , ' ')
    for package in "$@"; do
        [[ $installed == *" $package "* ]] || echo "$package"
    done
}

# Installs those of the named packages that are missing. Without apt it can only list them.
install_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This system has no apt. If the build misses something, install your equivalent of: $*"
        return
    fi
    local missing as_root=(env DEBIAN_FRONTEND=noninteractive)
    missing=$(missing_packages "$@" | sort -u | xargs)
    [ -n "$missing" ] || return 0
    if [ "$(id -u)" != 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing, and so is sudo. As root, run: apt-get install $missing" >&2
            return 1
        fi
        as_root=(sudo "${as_root[@]}")
    fi
    echo "Installing: $missing"
    # One unreachable source of some other software must not stop us.
    "${as_root[@]}" apt-get update -qq || echo "Some package lists are out of date; trying with those at hand."
    # shellcheck disable=SC2086
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 $missing >/dev/null
}

# configure FOLDER [OPTIONS...]: a folder that is already configured keeps its generator.
configure() {
    local generator=()
    if [ ! -f "$1/CMakeCache.txt" ] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
    cmake -S "$root" -B "$@" ${generator[@]+"${generator[@]}"}
}

# Prints the comment at the top of the running script.
print_usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
}
