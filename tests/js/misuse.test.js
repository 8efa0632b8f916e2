// Wrong arguments and objects that are gone give errors, and leave the library working.
import assert from 'node:assert/strict';
import test from 'node:test';
import { runInNewContext } from 'node:vm';
import * as THREE from 'three';
import * as VRC from 'vrcollide';
import { DOWN, DT, fails, near, room, sceneOf, translation, walk } from './support.js';

const sphere = { center: [0, 1, 0], radius: 2 }, capsule = { start: [0, 1, 0], end: [0, 2, 0], radius: 2 };
const box = { min: [-1, -1, -1], max: [1, 1, 1] }, vector = { x: 0, y: -1, z: 0 };
const batch = { origins: [0, 5, 0], directions: [0, -1, 0] }, matrix = translation(0, 0, 0).toArray();

/** Each is an object, a method and arguments that work. */
function calls({ scene, wall }, walker, mesh) {
    const filter = { layers: 1 };
    return [
        [scene, 'castRay', { ...DOWN, tMin: 0, tMax: 9 }, filter], [scene, 'blocksRay', DOWN],
        [scene, 'castRayAll', DOWN], [scene, 'castRays', batch], [scene, 'sweepSphere', sphere, vector],
        [scene, 'sweepCapsule', capsule, vector], [scene, 'closestPoint', vector, 9], [scene, 'overlapsBox', box],
        [scene, 'overlapsSphere', sphere], [scene, 'overlapsCapsule', capsule], [scene, 'boxContacts', box],
        [scene, 'sphereContacts', sphere], [scene, 'capsuleContacts', capsule], [scene, 'bounds'],
        [scene, 'sweepBox', box, vector],
        [scene, 'add', mesh, { transform: matrix, layers: 2, sensor: true }], [scene, 'move', wall, matrix],
        [scene, 'teleport', wall, matrix], [mesh, 'contains', vector], [mesh, 'signedDistance', vector, 9],
        [mesh, 'bounds'], [mesh, 'save'],
        [walker, 'step', scene, { velocity: vector, jumpSpeed: 1, crouch: false, fly: false, filter }, DT],
        [walker, 'configure', { radius: 0.3, airBraking: 1 }], [walker, 'teleport', vector], [walker, 'launch', vector],
        [walker, 'setUp', [0, 1, 0]], [walker, 'contacts'], [walker, 'touching', scene], [walker, 'save'],
        [walker, 'restore', scene, walker.save()], [walker, 'canStand', scene, vector], [walker, 'findPlace', scene],
        [walker, 'castArc', scene, { origin: vector, velocity: vector, gravity: 9, duration: 1 }],
        [walker, 'headDepth', scene, sphere], [walker, 'followCamera', scene, sphere],
        [walker, 'smoothCamera', scene, sphere, filter, vector, 1, DT],
        [VRC, 'findFloorRegions', scene, { cellSize: 2 }],
    ];
}

/** Copies of a value, each with one part spoiled. */
function* spoiled(value) {
    yield* [NaN, '1', 1n];
    if (value instanceof Uint8Array) yield value.subarray(1);
    const isArray = Array.isArray(value);
    if (!isArray && value.constructor !== Object) return;
    if (isArray) yield value.slice(1);
    for (const key of Object.keys(value))
        for (const part of spoiled(value[key])) yield Object.assign(isArray ? [] : {}, value, { [key]: part });
}

test('any spoiled part of any argument is refused', () => {
    for (const [object, method, ...args] of calls(room(), new VRC.Walker(), VRC.Mesh.box(box))) {
        args.forEach((argument, i) => {
            for (const bad of spoiled(argument))
                fails(() => object[method](...Object.assign([...args], { [i]: bad })), 'INVALID_ARGUMENT');
        });
        object[method](...args);
    }
});

test('any use of a disposed object is refused', () => {
    for (const which of [0, 1, 2]) {
        const level = room(), walker = new VRC.Walker(), mesh = VRC.Mesh.box(box);
        const list = calls(level, walker, mesh), gone = [level.scene, walker, mesh][which];
        gone.dispose();
        gone.dispose();
        for (const [object, method, ...args] of list.filter((call) => call.includes(gone)))
            fails(() => object[method](...args), 'STALE_HANDLE', /disposed/);
    }
});

test("the library's messages and other refusals", () => {
    const { scene, wall } = room(), refused = (call, message) => fails(call, 'INVALID_ARGUMENT', message);
    refused(() => new VRC.Walker({ maxSlope: 45 }), /^max_slope \(in radians\) is 45: it must be from 0 to 1.5708$/);
    refused(() => new VRC.Walker({ radius: 0 }), /radius/);
    refused(() => scene.move(wall, new THREE.Matrix4().makeScale(1, 0, 1)), /singular/);
    refused(() => scene.add(VRC.Mesh.box(box), translation(1, 0, 0)), /any of { transform/);
    refused(() => scene.castRays(batch, null, new VRC.BatchHits(0)), /BatchHits/);
    refused(() => scene.castRay(DOWN, null, {}), /Hit/);
    refused(() => scene.overlapsBox({ min: box.max, max: box.min }), /size/);
});

test('an argument in the place of an object of options is refused', () => {
    const { scene, wall } = room(), walker = new VRC.Walker(), geometry = new THREE.BoxGeometry();
    const misuses = [
        () => scene.castRay(DOWN, new VRC.Hit()), () => scene.castRayAll(DOWN, []), () => scene.castRay(DOWN, wall),
        () => walker.step(scene, new THREE.Vector3(1, 0, 0), DT), () => walker.canStand(scene, vector, { ...vector }),
        () => new VRC.Walker(vector), () => new VRC.Walker(scene), () => walker.configure({ position: vector }),
        () => new VRC.Mesh(geometry, translation(1, 0, 0)), () => scene.add(VRC.Mesh.box(box), { matrix }),
        () => new VRC.Mesh({ positions: geometry.attributes.position.array, index: geometry.index.array }),
        () => VRC.findFloorRegions(scene, { walker }), () => VRC.findFloorRegions(scene, { radius: 0.2 }),
    ];
    for (const misuse of misuses) fails(misuse, 'INVALID_ARGUMENT');
    for (const filter of [Object.create(null), runInNewContext('({})'), { layers: undefined, mine: 1 }])
        assert.equal(scene.castRay(DOWN, filter).t, 5);
});

test('a scene keeps a disposed mesh, and a removed instance stays stale', () => {
    const mesh = VRC.Mesh.box(box), scene = sceneOf(mesh), old = scene.add(mesh);
    scene.remove(old);
    const later = scene.add(mesh, { transform: translation(0, 1, 0) });
    mesh.dispose();
    VRC.Mesh.sphere(sphere);
    for (const call of [() => scene.remove(old), () => scene.move(old, matrix), () => (old.layers = 2)])
        fails(call, 'STALE_HANDLE');
    assert.equal(scene.castRay(DOWN, { ignore: old }).instance, later);
    fails(() => room().scene.remove(later), 'INVALID_ARGUMENT');
    scene.dispose();
    fails(() => (later.sensor = true), 'STALE_HANDLE');
});

test('a callback cannot dispose, edit or query, and its exception is passed on', () => {
    const level = room(), { scene, floor } = level, walker = new VRC.Walker();
    const misuses = [
        () => scene.dispose(), () => walker.dispose(), () => scene.remove(floor), () => scene.castRay(DOWN),
    ];
    for (const accept of misuses) {
        fails(() => scene.sphereContacts(sphere, { accept }), 'INVALID_ARGUMENT', /callback/);
        fails(() => walker.step(scene, { filter: { accept } }, 1), 'INVALID_ARGUMENT', /callback/);
        fails(() => VRC.findFloorRegions(scene, { cellSize: 2, progress: accept }), 'INVALID_ARGUMENT', /callback/);
    }
    // An exception that unwound the library would leak its stack.
    const mine = new Error('mine'), filter = { accept: () => { throw mine; } };
    for (let i = 0; i < 5000; i++) assert.throws(() => scene.castRay(DOWN, filter), (error) => error === mine);
    near(walk(walker, scene, null, 1).position.y, 0, 0.002);
});

test('a second copy of the package needs its own init(), and its objects do not mix', async () => {
    const other = await import('../../lib/js/dist/index.js?copy');
    assert.throws(() => new other.Scene(), /await init\(\)/);
    await Promise.all([other.init(), other.init()]);
    fails(() => room().scene.add(other.Mesh.box(box)), 'INVALID_ARGUMENT', /this copy/);
    fails(() => new VRC.Walker().step(new other.Scene(), null, DT), 'INVALID_ARGUMENT', /this copy/);
});
