// Compares the npm package with three-mesh-bvh and Rapier. Build lib/js, and run `npm ci` here first.
//
// usage: node main.js [--levels FOLDER] [--rounds N] [--only build|rays|walk] [LEVEL...]
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { findPlaces, makeRays, makeWalks, STEPS } from './inputs.js';
import { findLevels, readLevel } from './levels.js';
import * as rapier from './libraries/rapier.js';
import * as bvh from './libraries/three-mesh-bvh.js';
import * as ours from './libraries/vrcollide.js';

const RAYS = 20000, PLACES = 500, WALKS = 16;
const LONG_MS = 1000; // A case that takes longer is not repeated.

const { values: options, positionals: names } = parseArgs({
    allowPositionals: true,
    options: { levels: { type: 'string' }, rounds: { type: 'string' }, only: { type: 'string' } },
});
const rounds = Number(options.rounds ?? 7);

/** Runs the cases in turn, round after round, and gives each its best time in ms and its last answer. */
function race(cases, count) {
    const results = cases.map((item) => ({ ...item, ms: Infinity }));
    for (let round = 0; round < count; round++) {
        for (const result of results.filter(({ ms }) => round === 0 || ms < LONG_MS)) {
            const start = performance.now();
            result.answer = result.run();
            result.ms = Math.min(result.ms, performance.now() - start);
            result.after?.(result.answer);
        }
    }
    return results;
}

/** The last column but one is the time as a multiple of the first row's. */
function print(results, figure, note) {
    for (const result of results) {
        const ratio = (result.ms / results[0].ms).toFixed(2).padStart(8);
        console.log(`  ${result.name.padEnd(30)}${figure(result.ms).padStart(18)}${ratio}  ${note(result)}`);
    }
}

function compareBuilds(level) {
    const entry = (name, library, build = library.build) => ({ name, run: () => build(level), after: library.dispose });
    const results = race([
        entry('build, vrcollide', ours), entry('build, three-mesh-bvh CENTER', bvh, bvh.buildByCenter),
        entry('build, three-mesh-bvh SAH', bvh), entry('build, Rapier', rapier),
    ], Math.min(rounds, 3));
    print(results, (ms) => `${ms.toFixed(1)} ms`, () => '');
}

function compareRays(libraries, rays) {
    const entry = ({ name, built }, cast) => {
        const distances = new Float32Array(RAYS);
        return { name: `rays, ${name}`, run: () => (cast(built, rays, distances), distances) };
    };
    const cases = libraries.map((item) => entry(item, item.library.castRays));
    cases.splice(1, 0, entry({ ...libraries[0], name: 'vrcollide, batch' }, ours.castBatch));
    const results = race(cases, rounds), expected = results[0].answer;
    print(results, (ms) => `${(RAYS / ms / 1000).toFixed(3)} M/s`, ({ answer }) => {
        const different = answer.filter((t, i) => t !== expected[i] && !(Math.abs(t - expected[i]) < 1e-3)).length;
        if (different > RAYS / 100) process.exitCode = 1;
        return `${answer.filter(Number.isFinite).length} hit, ${different} differ by over 1 mm`;
    });
}

/** Controllers differ in how they slide and climb, so their ends are compared but need not agree. */
function compareWalks(libraries, walks) {
    const results = race(libraries.map(({ name, library, built }) => (
        { name: `step, ${name}`, run: () => walks.map((walk) => library.walk(built, walk)) })), rounds);
    const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
    print(results, (ms) => `${(1000 * ms / (walks.length * STEPS)).toFixed(2)} us`, ({ answer }) => {
        const mean = answer.reduce((sum, end, i) => sum + distance(end, walks[i].start), 0) / walks.length;
        const near = answer.filter((end, i) => distance(end, results[0].answer[i]) < 0.3).length;
        return `ends ${mean.toFixed(2)} m away, ${near} of ${walks.length} within 0.3 m of ours`;
    });
}

const folder = options.levels ?? fileURLToPath(new URL('../../../shared/levels', import.meta.url));
const files = findLevels(folder).filter(({ name }) => !names.length || names.includes(name));
if (!files.length) throw new Error(`${folder} has no such .glb or .obj level`);
const wants = (part) => (options.only ?? part) === part;
for (const file of files) {
    const level = await readLevel(file);
    console.log(`${file.name}: ${level.indices.length / 3} triangles`);
    const libraries = Object.entries({ vrcollide: ours, 'three-mesh-bvh': bvh, Rapier: rapier })
        .map(([name, library]) => ({ name, library, built: library.build(level) }));
    const places = findPlaces(libraries[0].built, PLACES);
    const rays = makeRays(places, RAYS), walks = makeWalks(places.slice(0, WALKS));
    if (wants('build')) compareBuilds(level);
    if (wants('rays')) compareRays(libraries, rays);
    if (wants('walk')) compareWalks(libraries, walks);
    for (const { library, built } of libraries) library.dispose(built);
}
