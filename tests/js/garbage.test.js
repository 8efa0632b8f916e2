// Once they are optimised, calls with an `out` allocate nothing on the JavaScript heap.
import assert from 'node:assert/strict';
import test from 'node:test';
import { getHeapStatistics } from 'node:v8';
import * as THREE from 'three';
import * as VRC from 'vrcollide';
import { DT, room, translation } from './support.js';

const CALLS = 2000;

/** The median of several windows, so that a collection or a compilation in one does not count. */
function bytesPerCall(call) {
    const windows = Array.from({ length: 7 }, () => {
        const before = getHeapStatistics().used_heap_size;
        for (let i = 0; i < CALLS; i++) call();
        return Math.abs(getHeapStatistics().used_heap_size - before) / CALLS;
    });
    return windows.sort((a, b) => a - b)[3];
}

/** The optimiser works on another thread, so this waits for it. One boxed number is 12 or 16 bytes. */
function settledBytes(call) {
    let bytes = Infinity;
    for (let tries = 0; tries < 30 && bytes >= 2; tries++) bytes = bytesPerCall(call);
    return bytes;
}

const { scene, wall } = room(), walker = new VRC.Walker(), hit = new VRC.Hit(), landing = new VRC.Landing();
const vector = (x, y, z) => new THREE.Vector3(x, y, z);
const ray = new THREE.Ray(vector(0.1, 2.3, 0.2), vector(0.1, -0.9, 0.3)), point = vector(0.5, 0.5, 0.5);
const raycaster = new THREE.Raycaster(ray.origin, ray.direction, 0.1, 9.5);
const limited = { origin: [0.1, 2.3, 0.2], direction: ray.direction, tMax: 9.5 };
const sphere = new THREE.Sphere(vector(1.1, 0.4, 0.2), 0.55), filter = { layers: 1, ignore: wall };
const capsule = { start: sphere.center, end: ray.origin, radius: 0.45 };
const box = new THREE.Box3(vector(0.1, -0.1, 0.1), point), contacts = [], touched = [];
const batch = { origins: new Float32Array([0.1, 2.5, 0]), directions: new Float32Array([0, -1.5, 0]), tMax: 9.5 };
const hits = new VRC.BatchHits(1), input = { velocity: vector(1.5, 0, 0), jumpSpeed: 0.5 }, state = walker.save();
const arc = { origin: point, velocity: input.velocity, gravity: 9.8, duration: 0.5 }, matrix = translation(0.1, 0, 0);
const floorPoint = vector(0.5, 0, 0.5), place = vector(0.5, 0.5, 0.5);

const calls = {
    castRay: () => scene.castRay(ray, null, hit),
    'castRay with a filter': () => scene.castRay(ray, filter, hit),
    'castRay with a Raycaster': () => scene.castRay(raycaster, null, hit),
    'castRay with tMax': () => scene.castRay(limited, null, hit),
    blocksRay: () => scene.blocksRay(ray),
    castRays: () => scene.castRays(batch, null, hits),
    sweepSphere: () => scene.sweepSphere(sphere, ray.direction, null, hit),
    sweepCapsule: () => scene.sweepCapsule(capsule, ray.direction, null, hit),
    sweepBox: () => scene.sweepBox(box, ray.direction, null, hit),
    closestPoint: () => scene.closestPoint(point, 9.5, null, hit),
    overlapsBox: () => scene.overlapsBox(box),
    sphereContacts: () => scene.sphereContacts(sphere, null, contacts),
    move: () => scene.move(wall, matrix),
    step: () => walker.step(scene, input, DT),
    touching: () => walker.touching(scene, null, touched),
    save: () => walker.save(state),
    castArc: () => walker.castArc(scene, arc, null, landing),
    canStand: () => walker.canStand(scene, floorPoint, null, place),
    headDepth: () => void walker.headDepth(scene, sphere, null, place),
    smoothCamera: () => walker.smoothCamera(scene, sphere, null, point, 0.25, DT, place),
};

for (const [name, call] of Object.entries(calls)) {
    test(name, () => {
        const bytes = settledBytes(call);
        assert.ok(bytes < 2, `${bytes} bytes a call`);
    });
}

test('the measurement sees the garbage of a call without an out', () => {
    assert.ok(bytesPerCall(() => (globalThis.kept = scene.castRay(ray))) > 100);
});
