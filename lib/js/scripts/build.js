// Builds dist/. `npm run build` runs it with Emscripten on PATH.
import { execFileSync } from 'node:child_process';
import { copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { layoutCheck } from './layout-check.js';

const ROOT = '../..', STAGE = 'build/dist';

function run(program, ...args) {
    execFileSync(program, args, { stdio: ['ignore', process.stderr, process.stderr] });
}

function compileTypeScript() {
    const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
    run(process.execPath, tsc, '--outDir', STAGE, '--removeComments');
    run(process.execPath, tsc, '--outDir', STAGE, '--declaration', '--emitDeclarationOnly', '--noCheck');
}

function compileLibrary() {
    // A build folder belongs to one compiler.
    const version = execFileSync('emcc', ['-dumpversion'], { encoding: 'utf8' }).trim();
    const folder = `build/emscripten-${version}`;
    run('emcmake', 'cmake', '-S', ROOT, '-B', folder, '-G', 'Ninja', '-DCMAKE_BUILD_TYPE=Release', '--log-level=ERROR');
    run('cmake', '--build', folder, '--target', 'vrcollide_static');
    return `${folder}/lib/libvrcollide.a`;
}

async function link(library) {
    const { At } = await import(`../${STAGE}/scratch.js`);
    writeFileSync('build/layout_check.c', layoutCheck(await import(`../${STAGE}/layout.js`)));
    const names = [...readFileSync('src/native.ts', 'utf8').matchAll(/^ {4}(\w+)\(/gm)].map((match) => `_${match[1]}`);
    run('emcc', '-O3', '-msimd128', `-I${ROOT}/include`, 'glue/callbacks.c', 'build/layout_check.c', library,
        '--no-entry', '-sSTRICT', '-sSTANDALONE_WASM', '-sALLOW_MEMORY_GROWTH', '-sMAXIMUM_MEMORY=4GB',
        '-sINITIAL_MEMORY=4MB', '-Wl,-z,stack-size=1048576', `-sGLOBAL_BASE=${At.END}`,
        `-sEXPORTED_FUNCTIONS=${names.join(',')}`, '-o', 'build/vrcollide.wasm');
    return readFileSync('build/vrcollide.wasm');
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync(STAGE, { recursive: true, force: true });
compileTypeScript();
const wasm = await link(compileLibrary());
writeFileSync(`${STAGE}/binary.js`, `export const binary = '${gzipSync(wasm, { level: 9 }).toString('base64')}';\n`);

// The package needs only the declarations that index.d.ts leads to.
const declarations = new Set(['index.d.ts']);
for (const file of declarations)
    for (const [, name] of readFileSync(`${STAGE}/${file}`, 'utf8').matchAll(/from '\.\/(.*)\.js'/g))
        declarations.add(`${name}.d.ts`);

// The enums have been inlined, so their modules are not needed either.
const isNeeded = (file) => declarations.has(file) || (file.endsWith('.js') && !/^(layout|scratch)\./.test(file));
rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
for (const file of readdirSync(STAGE).filter(isNeeded)) cpSync(`${STAGE}/${file}`, `dist/${file}`);
copyFileSync(`${ROOT}/LICENSE`, 'LICENSE');
