#!/usr/bin/env bash
# Builds the npm package or runs one of its tests. It fetches nothing, and exits with 77 where a tool is missing.
#
# usage: run.sh --build | FILE.test.js
set -euo pipefail
cd "$(dirname "$0")"

skip() {
    echo "skipped: $1"
    exit 77
}

for tool in node npm; do command -v $tool >/dev/null || skip "$tool is not installed"; done
[ -d ../../lib/js/node_modules ] || skip "run npm ci in lib/js"
if [ "$1" = --build ]; then
    bash ../../.ci/emscripten.sh --installed || skip "run npm run build in lib/js, which fetches Emscripten"
    exec npm --prefix ../../lib/js run build
fi
[ -e ../../lib/js/dist/index.js ] || skip "run npm run build in lib/js"
[ -d node_modules ] || skip "run npm ci in tests/js"
exec node "$1"
