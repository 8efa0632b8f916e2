// The tarball, installed in another folder.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import test from 'node:test';
import { fileURLToPath } from 'node:url';
import { createContext, runInContext } from 'node:vm';
import { buildSync } from 'esbuild';
import { version } from 'vrcollide';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const folder = fs.mkdtempSync(join(tmpdir(), 'vrcollide-')), installed = join(folder, 'node_modules/vrcollide');
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: 'utf8' });
const write = (name, text) => fs.writeFileSync(join(folder, name), text);
const samples = (path) => [...fs.readFileSync(path, 'utf8').matchAll(/^```js\n(.*?)^```/gms)].map((match) => match[1]);
const node = (text) => (write('main.js', text), execFileSync(process.execPath, ['main.js'], {
    cwd: folder, encoding: 'utf8', env: {},
}));

/** What the comments after console.log() promise. */
const promised = (text) =>
    [...text.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map((match) => `${match[1]}\n`).join('');

// The package has been built already, and the other tests are using it.
write('package.json', '{"type": "module"}');
const [packed] = JSON.parse(run('npm', 'pack', '--json', '--ignore-scripts', here('../../lib/js')));
run('npm', 'install', '--offline', '--no-audit', `./${packed.filename}`);
for (const name of ['three', '@types'])
    fs.symlinkSync(here(`node_modules/${name}`), join(folder, 'node_modules', name));
const [readme] = samples(join(installed, 'README.md'));

test('it is under 150 kB, and has a licence and no install script or dependency', () => {
    assert.ok(packed.size < 150000, `${packed.size} bytes`);
    const manifest = JSON.parse(fs.readFileSync(join(installed, 'package.json'), 'utf8'));
    assert.deepEqual([manifest.version, manifest.dependencies], [version, undefined]);
    assert.deepEqual(Object.keys(manifest.scripts).filter((name) => /install|prepare/.test(name)), []);
    assert.match(fs.readFileSync(join(installed, 'LICENSE'), 'utf8'), /MIT License/);
});

test("its README's program casts a ray and steps a walker, with no PATH", () => {
    assert.equal(node(readme), '2\n3.0\n');
});

test("the manual's samples run as one program, and print what they say", () => {
    const program = samples(here('../../docs/javascript.md')).join('');
    assert.notEqual(promised(program), '');
    assert.equal(node(program), promised(program));
});

test('it works in a worker, and from CommonJS', () => {
    write('worker.js', readme);
    write('main.cjs', 'import("vrcollide").then(() => new (require("node:worker_threads").Worker)("./worker.js"));');
    assert.equal(run(process.execPath, 'main.cjs'), promised(readme));
});

test("a browser bundle runs with only the web's globals, and no eval", async () => {
    const { outputFiles: [{ text }] } = buildSync({
        stdin: { contents: readme, resolveDir: folder }, bundle: true, minify: true, format: 'esm', write: false,
    });
    let output = '';
    const globals = { atob, Blob, DecompressionStream, Response, console: { log: (line) => (output += `${line}\n`) } };
    await runInContext(`(async () => {${text}})()`, createContext(globals, { codeGeneration: { strings: false } }));
    assert.equal(output, promised(readme));
});

for (const [module, resolution] of [['node16', 'node16'], ['esnext', 'bundler']]) {
    test(`its types suit three.js under moduleResolution ${resolution}`, () => {
        fs.copyFileSync(here('consumer.ts'), join(folder, 'consumer.ts'));
        const tsc = (...args) => run(process.execPath, here('node_modules/typescript/bin/tsc'), '--noEmit', '--strict',
            '--target', 'es2022', '--module', module, '--moduleResolution', resolution, ...args);
        tsc('--skipLibCheck', 'consumer.ts');
        // The declarations themselves, which need neither the DOM's types nor node's.
        write('alone.ts', 'export * from "vrcollide";');
        tsc('--lib', 'es2022', '--typeRoots', 'none', 'alone.ts');
    });
}
