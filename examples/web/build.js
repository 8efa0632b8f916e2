// Builds the page into a folder of static files.
// usage: node build.js [FOLDER]     by default dist, beside this file
import { copyFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import process from 'node:process';
import { fileURLToPath, URL } from 'node:url';
import { build } from 'esbuild';

const here = fileURLToPath(new URL('.', import.meta.url));
const outdir = resolve(process.argv[2] ?? join(here, 'dist'));

await build({
    absWorkingDir: here,
    entryPoints: { main: 'src/main.ts', worker: 'src/load/worker.ts', style: 'src/style.css' },
    outdir,
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
});
const draco = 'node_modules/three/examples/jsm/libs/draco/gltf';
for (const file of ['index.html', `${draco}/draco_wasm_wrapper.js`, `${draco}/draco_decoder.wasm`]) {
    await copyFile(join(here, file), join(outdir, basename(file)));
}
