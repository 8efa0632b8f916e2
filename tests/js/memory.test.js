// Growth past 2 GB, running out, and freeing. The memory is filled with blocks that are never written.
import assert from 'node:assert/strict';
import test from 'node:test';

let native;
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...args) => {
    const result = await instantiate(...args);
    if (result.instance?.exports.vrc_scene_create) native = result.instance.exports;
    return result;
};
const { DOWN, fails, near, room, sceneOf, walk } = await import('./support.js');
const VRC = await import('vrcollide');
const THREE = await import('three');

const geometry = new THREE.SphereGeometry(1, 40, 30);

function useEverything() {
    const { scene } = room(), walker = new VRC.Walker({ position: [2, 0, 0] }), built = new VRC.Mesh(geometry);
    const mesh = VRC.Mesh.load(built.save()), ball = sceneOf(mesh);
    near(ball.castRay(DOWN).t, 4);
    assert.equal(ball.sphereContacts({ center: [0, 0, 0], radius: 2 }).length, mesh.triangleCount);
    near(walk(walker, scene, { velocity: [9, 0, 0] }, 30).position.x, 4.7, 0.002);
    assert.ok(VRC.findFloorRegions(scene, { cellSize: 2 })[0].area > 200);
    fails(() => new VRC.Mesh({ positions: new Float32Array(90000).fill(NaN) }), 'INVALID_ARGUMENT', /vertex 0/);
    for (const object of [scene, walker, built, mesh, ball]) object.dispose();
}

/** Allocates until `isFull` holds for a block or nothing is left, with smaller and smaller blocks. */
function fill(isFull) {
    const blocks = [];
    for (let size = 2 ** 28; size >= 8; size /= 2) {
        for (let block; (block = native.malloc(size) >>> 0);) {
            blocks.push(block);
            if (isFull(block)) break;
        }
    }
    return blocks;
}

test('disposal frees everything', () => {
    useEverything();
    const size = native.memory.buffer.byteLength;
    for (let i = 0; i < 60; i++) useEverything();
    assert.equal(native.memory.buffer.byteLength, size);
});

test('objects and results outlast growth past 2 GB and running out', () => {
    const { scene } = room(), walker = new VRC.Walker(), hit = scene.castRay(DOWN), state = walker.save();
    const hits = scene.castRays({ origins: [0, 5, 0], directions: [0, -1, 0] }), copy = state.slice();
    const mesh = new VRC.Mesh(geometry), saved = mesh.save();
    const blocks = fill((block) => block > 2 ** 31);
    assert.ok(native.memory.buffer.byteLength > 2 ** 31);
    useEverything();

    blocks.push(...fill(() => false));
    const needMemory = [
        () => new VRC.Mesh(geometry), () => new VRC.Scene(), () => new VRC.Walker(), () => mesh.save(),
        () => VRC.Mesh.load(saved), () => VRC.findFloorRegions(scene),
        () => { for (let i = 0; i < 999; i++) scene.add(mesh, { layers: 0 }); },
    ];
    for (const call of needMemory) fails(call, 'OUT_OF_MEMORY');
    assert.deepEqual([scene.castRay(DOWN).t, hit.t, hits.t[0], state], [5, 5, 5, copy]);
    assert.ok(walk(walker, scene, null, 2).grounded);

    for (const block of blocks) native.free(block);
    useEverything();
});
