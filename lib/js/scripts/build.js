// Builds dist/. `npm run build` runs it with Emscripten on PATH.
import { buildSync } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { joinDeclarations } from './declarations.js';
import { layoutCheck } from './layout-check.js';

const ROOT = '../..', STAGE = 'build/dist';
const VERSION = createRequire(import.meta.url)('../package.json').version;
const EMSCRIPTEN = execFileSync('emcc', ['-dumpversion'], { encoding: 'utf8' }).trim();
const isBefore = (version) => EMSCRIPTEN.localeCompare(version, 'en', { numeric: true }) < 0;
// Every engine with SIMD has these, and they make the module smaller. Emscripten 4 has them by default.
const FEATURES = isBefore('4') ? ['-mbulk-memory', '-msign-ext', '-mnontrapping-fptoint'] : [];
const VERSION_FLAGS = [
    ...FEATURES,
    isBefore('3.1.27') ? '-sTOTAL_STACK=256KB' : '-sSTACK_SIZE=256KB',
    ...isBefore('4') ? ['-sERROR_ON_UNDEFINED_SYMBOLS=0'] : [], // It takes the glue's imports for missing symbols.
];

function run(program, ...args) {
    execFileSync(program, args, { stdio: ['ignore', process.stderr, process.stderr] });
}

function findAll(path, pattern) {
    return [...readFileSync(path, 'utf8').matchAll(pattern)].map((match) => match[1]);
}

function compileTypeScript() {
    rmSync(STAGE, { recursive: true, force: true });
    run(process.execPath, createRequire(import.meta.url).resolve('typescript/bin/tsc'), '--outDir', STAGE);
}

function compileLibrary() {
    // A build folder belongs to one compiler.
    const folder = `build/emscripten-${EMSCRIPTEN}`;
    run('emcmake', 'cmake', '-S', ROOT, '-B', folder, '-G', 'Ninja', '-DCMAKE_BUILD_TYPE=MinSizeRel',
        '-DVRC_NO_PACKED_FORMATS=ON', `-DCMAKE_C_FLAGS=${FEATURES.join(' ')}`);
    run('cmake', '--build', folder, '--target', 'vrcollide_static');
    return `${folder}/lib/libvrcollide.a`;
}

async function link(library) {
    const { At } = await import(`../${STAGE}/scratch.js`);
    writeFileSync('build/layout_check.c', layoutCheck(await import(`../${STAGE}/layout.js`), VERSION));
    const names = findAll('src/native.ts', /^ {4}(\w+)\(/gm).map((name) => `_${name}`);
    const wraps = findAll('glue/unreachable.c', /^REPLACE\((\w+)\)/gm).map((name) => `-Wl,--wrap=${name}`);
    const glue = ['glue/callbacks.c', 'glue/format.c', 'glue/unreachable.c', 'build/layout_check.c'];
    run('emcc', '-Oz', '-msimd128', `-I${ROOT}/include`, `-I${ROOT}/lib`, ...glue, library, ...wraps,
        '--no-entry', '-sSTRICT', '-sSTANDALONE_WASM', '-sMALLOC=emmalloc', '-sALLOW_MEMORY_GROWTH',
        '-sMAXIMUM_MEMORY=4GB', '-sINITIAL_MEMORY=8MB', ...VERSION_FLAGS, `-sGLOBAL_BASE=${At.END}`,
        '-sBINARYEN_EXTRA_PASSES=-Oz,--converge', `-sEXPORTED_FUNCTIONS=${names.join(',')}`,
        '-o', 'build/vrcollide.wasm');
    return readFileSync('build/vrcollide.wasm');
}

/** Zopfli writes gzip that is a few percent smaller than zlib's. */
async function embed(wasm) {
    const { gzipAsync } = await import('@gfx/zopfli'); // Once loaded, it buries any exception under its own source.
    const gzipped = Buffer.from(await gzipAsync(wasm, { numiterations: 10 }));
    writeFileSync(`${STAGE}/binary.js`, `export const binary = '${gzipped.toString('base64')}';\n`);
}

function writePackage() {
    rmSync('dist', { recursive: true, force: true });
    mkdirSync('dist');
    buildSync({
        entryPoints: [`${STAGE}/index.js`], outfile: 'dist/index.js', bundle: true, format: 'esm', target: 'es2022',
        minify: true, keepNames: true, define: { PACKAGE_VERSION: JSON.stringify(VERSION) },
    });
    writeFileSync('dist/index.d.ts', joinDeclarations(STAGE));
    copyFileSync(`${ROOT}/LICENSE`, 'LICENSE');
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
compileTypeScript();
await embed(await link(compileLibrary()));
writePackage();
