# shellcheck shell=bash disable=SC2154
# The stages of .ci/run. Each is a function stage_NAME that starts at the top of the checkout.

# shellcheck source=.ci/cross.sh
. "$root/.ci/cross.sh"
# shellcheck source=.ci/tools.sh
. "$root/.ci/tools.sh"

# Sanitizers and SIMDe make the property tests many times slower. The stage `tests` runs all their trials.
slow_build_effort=${VRC_TEST_EFFORT:-0.3}

packages_for() {
    # Every stage gets all that CMake looks for, so that none is configured while those packages arrive.
    echo "${test_packages[@]}" libembree-dev libbullet-dev libfcl-dev glmark2-data python3-matplotlib
    case $1 in
    tests) echo qemu-user abigail-tools ;;
    sanitize | threads | fuzz) echo clang libclang-rt-dev lld ;;
    lint | wasm) echo clang clang-tidy ;;
    javascript) echo chromium ;;
    style) echo clang-format flake8 mypy shellcheck doxygen ;;
    clang) echo clang qemu-user ;;
    debug | abi-refresh) echo abigail-tools ;;
    avx512) echo clang libsimde-dev ;;
    bochs) echo bochs bochs-term bochsbios vgabios isolinux syslinux-common genisoimage busybox-static cpio ;;
    aarch64) echo gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user ;;
    windows) echo gcc-mingw-w64-x86-64-win32 libz-mingw-w64-dev wine wine64 ;;
    coverage) echo gcovr ;;
    fresh) echo debootstrap ;;
    esac
}

# Marks a command's output as worth showing when the stage passes.
show() {
    "$@" | sed 's/^/>> /'
}

# The project's files of some kinds, committed or not.
files() {
    git ls-files --cached --others --exclude-standard -- "$@"
}

# use_build NAME [CMAKE OPTIONS...]: configures build-ci/NAME as $build.
# Stages that share a folder compile its objects once, and take turns.
use_build() {
    build=$work/$1
    exec 8>"$build.lock"
    flock 8
    shift
    configure "$build" -DVRC_WARNINGS_AS_ERRORS=ON "$@"
}

use_library_build() {
    use_build "$@" -DVRC_BUILD_EXAMPLES=OFF -DVRC_BUILD_BENCH=OFF -DVRC_BUILD_IMPORT=OFF
}

make_targets() {
    cmake --build "$build" --parallel "$cores" --target "$@" -- -k 0
}

run_tests() {
    ctest --test-dir "$build" --parallel "$cores" --output-on-failure --no-tests=error "$@"
}

# Builds only the test programs that some ctest options choose, and runs them.
make_and_run_tests() {
    local programs
    mapfile -t programs < <(run_tests --show-only "$@" | sed -nE 's/^ *Test +#[0-9]+: /test_/p')
    make_targets "${programs[@]}"
    run_tests "$@"
}

# hash_on KERNEL [EMULATOR...]: the library must choose this kernel by itself, and give the pinned hash.
hash_on() {
    make_targets test_same_bits
    "${@:2}" "$build/tests/same_bits/test_same_bits" "$1"
}

stage_tests() {
    use_build tests
    make_targets all
    use_ifcconvert
    VRC_BUILD_DIR=$build tests/run --label-exclude javascript
    hash_on sse2 qemu-x86_64 -cpu SandyBridge # It has AVX but not AVX2.
    hash_on sse2 qemu-x86_64 -cpu qemu64      # It has no SSE4.
}

# use_sanitized_build NAME SANITIZERS [CMAKE OPTIONS...]
# With every check inlined, the kernels would take minutes to compile. GNU ld is slow with the sanitizers' runtime.
use_sanitized_build() {
    local flags="-O1 -gline-tables-only -DVRC_NO_FORCED_INLINING -fsanitize=$2 -fno-sanitize-recover=all"
    use_build "$1" -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DVRC_BUILD_BENCH=OFF -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_C_FLAGS="$flags" -DCMAKE_CXX_FLAGS="$flags" \
        -DCMAKE_EXE_LINKER_FLAGS="-fuse-ld=lld -fsanitize-link-c++-runtime -lstdc++" "${@:3}"
}

stage_sanitize() {
    use_sanitized_build sanitize address,undefined
    make_targets all
    use_ifcconvert
    VRC_TEST_EFFORT=$slow_build_effort run_tests --label-exclude 'tooling|window|javascript'
}

stage_threads() {
    use_sanitized_build threads thread -DVRC_BUILD_EXAMPLES=OFF -DVRC_BUILD_IMPORT=OFF
    make_and_run_tests --label-regex threads
}

# Each fuzzer keeps its corpus between runs, and leaves any input that breaks it beside that.
stage_fuzz() {
    use_sanitized_build fuzz address,undefined,fuzzer-no-link -DVRC_FUZZ=ON
    local name
    for name in ${FUZZERS:-$(ls "$build/fuzzers")}; do
        make_targets "fuzz_$name"
        cd "$build/fuzzers/$name" || return
        "./fuzz_$name" -max_total_time="${FUZZ_SECONDS:-60}" -max_len=16384 -timeout=20 corpus 2>&1 |
            sed -E "/^#[0-9]+\s+(NEW|REDUCE)/d; s/^Done/>> $name: &/"
    done
}

stage_style() {
    files '*.c' '*.h' '*.cpp' '*.hpp' | xargs clang-format --dry-run --Werror
    files '*.py' | xargs flake8
    files '*.py' ':!:tests' | xargs mypy --cache-dir "$work/mypy"
    files '*.sh' '*/run' | xargs shellcheck --external-sources
    doxygen docs/Doxyfile
}

stage_lint() {
    use_build lint -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++
    make_targets example_packages public_calls # These generate what some sources include.
    # One file a run: given several, the analyser takes each va_list after the first for uninitialised.
    files '*.c' | xargs -n 1 -P "$cores" clang-tidy --quiet -p "$build" 2>&1 | sed '/ generated\.$/d'
}

stage_clang() {
    use_library_build clang -DCMAKE_C_COMPILER=clang -DVRC_EMULATE_AVX512=OFF
    make_and_run_tests --tests-regex '^same_bits'
    hash_on sse2 qemu-x86_64 -cpu qemu64
}

stage_avx512() {
    use_library_build clang -DCMAKE_C_COMPILER=clang -DVRC_EMULATE_AVX512=ON
    VRC_TEST_EFFORT=$slow_build_effort make_and_run_tests --tests-regex '^(mesh|scene)'
    hash_on avx512
}

stage_bochs() {
    use_library_build bochs
    hash_on avx512 show bash .ci/bochs.sh "$build/machine"
}

# compare_abi [--refresh]: abidiff needs debug information.
compare_abi() {
    use_build debug -DCMAKE_C_COMPILER=gcc -DCMAKE_BUILD_TYPE=Debug -DVRC_BUILD_EXAMPLES=OFF -DVRC_BUILD_BENCH=OFF
    make_targets lib/all
    local library
    for library in "$build"/lib/lib*.so; do
        PYTHONPATH=tests/support show python3 -B tests/abi/abi.py "$@" "$library" include/vrcollide
    done
}

stage_debug() {
    compare_abi
    make_and_run_tests --tests-regex '^same_bits'
}

stage_abi-refresh() {
    compare_abi --refresh
}

stage_aarch64() {
    local sysroot=$work/aarch64-sysroot
    make_aarch64_sysroot "$sysroot"
    use_library_build aarch64 --toolchain "$root/.ci/aarch64.cmake" -DVRC_SYSROOT="$sysroot"
    # qemu takes about 50 times as long over floats. So this runs the tests of what differs on Arm, which is
    # the kernel and the sign of char, with fewer trials. AARCH64_TESTS=. runs them all.
    VRC_TEST_EFFORT=0.05 make_and_run_tests --label-exclude 'slow|window' \
        --tests-regex "${AARCH64_TESTS:-^(core|lexer|paths|model_(corpus|syntax|floats)|world|mesh_ray)}"
    hash_on neon qemu-aarch64 -L /usr/aarch64-linux-gnu
}

stage_windows() {
    local sysroot=$work/windows-sysroot
    make_windows_sysroot "$sysroot"
    use_library_build windows --toolchain "$root/.ci/windows.cmake" -DVRC_SYSROOT="$sysroot"

    # Wine names files in the locale's encoding, and looks for DLLs along WINEPATH.
    export LC_ALL=C.UTF-8 WINEPATH WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
    WINEPATH="$build/lib;$sysroot/bin;/usr/x86_64-w64-mingw32/lib"
    WINEPATH+=";$(dirname "$(x86_64-w64-mingw32-gcc -print-libgcc-file-name)")"
    unset DISPLAY
    wine wineboot --init
    wineserver --wait
    # Start Wine's services here. Started by a test, they would hold its output open, and ctest would wait.
    wineserver --persistent
    trap 'wineserver --kill' EXIT
    wine cmd /c exit
    # What differs on Windows shows in few trials: the size of long, the stack's alignment, and file names.
    VRC_TEST_EFFORT=${VRC_TEST_EFFORT:-0.1} make_and_run_tests --label-exclude 'slow|window|javascript'
}

# The tests of what differs in WebAssembly: the kernel, the stack, a 32-bit size_t, and no zlib.
wasm_tests='^(same_bits|contraction|core|descriptors|mesh_ray_cases|large_saved|model_without_zlib|walker_interface)$'

stage_wasm() {
    use_node
    use_emscripten
    use_build wasm --toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
        -DCMAKE_CROSSCOMPILING_EMULATOR=node -DVRC_BUILD_TESTS=ON -DVRC_WASM_KERNELS='simd128;scalar' \
        -DCMAKE_BUILD_TYPE=MinSizeRel # As in the npm package.
    VRC_TEST_EFFORT=$slow_build_effort make_and_run_tests --label-exclude slow --tests-regex "${WASM_TESTS:-$wasm_tests}"
    node "$build/tests/same_bits/test_same_bits.js" simd128
    PYTHONPATH=tests/support python3 -B tests/package/test_emscripten.py "$build"
    # These have code that the stage `lint` does not compile.
    clang-tidy --quiet -p "$build" --extra-arg={--target=wasm32-unknown-emscripten,--sysroot="$(em-config CACHE)/sysroot"} \
        lib/bvh/kernel/simd128.c lib/core/processor.c lib/model/x/mszip.c
}

stage_javascript() {
    use_node
    use_emscripten
    local lock
    # The others depend on the package in lib/js.
    (cd lib/js && npm ci --no-audit --no-fund --ignore-scripts && npm run build)
    for lock in $(files '*/package-lock.json' ':!:lib/js'); do
        (cd "$(dirname "$lock")" && npm ci --no-audit --no-fund --ignore-scripts)
    done
    npm run --prefix lib/js lint
    npm run --prefix examples/web lint
    use_build tests
    make_targets all
    run_tests --label-regex javascript | tee "$build/javascript.txt"
    if grep -q 'Skipped\|Disabled' "$build/javascript.txt"; then
        echo "A test was skipped, although this stage installs its tools." >&2
        return 1
    fi
}

stage_coverage() {
    use_ifcconvert
    use_build coverage -DCMAKE_C_COMPILER=gcc -DVRC_BUILD_EXAMPLES=OFF -DVRC_BUILD_BENCH=OFF \
        -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="-O1 -g --coverage"
    find "$build" -name '*.gcda' -delete
    make_targets all
    run_tests --label-exclude 'tooling|javascript'
    mkdir -p "$build/html"
    show gcovr --filter lib/ -j "$cores" --txt --html-details "$build/html/index.html" "$build/lib"
    show echo "Line by line: $build/html/index.html"
}

stage_fresh() {
    bash .ci/fresh.sh "$work/fresh"
}
