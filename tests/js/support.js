import assert from 'node:assert/strict';
import * as THREE from 'three';
import * as VRC from 'vrcollide';

await VRC.init();
THREE.MathUtils.seededRandom(1);

export const DT = 1 / 60;
export const DOWN = { origin: [0, 5, 0], direction: [0, -1, 0] };

export const random = (low, high) => low + (high - low) * THREE.MathUtils.seededRandom();
export const randomVector = (size) => new THREE.Vector3(random(-size, size), random(-size, size), random(-size, size));
export const translation = (x, y, z) => new THREE.Matrix4().makeTranslation(x, y, z);

/** Compares numbers or vectors. A NaN fails. */
export function near(actual, expected, tolerance = 1e-5) {
    const list = (value) => (typeof value === 'number' ? [value] : 'x' in value ? [value.x, value.y, value.z] : value);
    const a = list(actual), b = list(expected);
    assert.ok(a.length === b.length && a.every((value, i) => Math.abs(value - b[i]) <= tolerance), `${a} is not ${b}`);
}

export function fails(call, status, message = /./) {
    assert.throws(call, (error) => {
        assert.ok(error instanceof VRC.VrcError, error);
        assert.equal(error.status, status);
        assert.match(error.message, message);
        return true;
    });
}

export function addBox(scene, min, max, options) {
    const mesh = VRC.Mesh.box({ min, max }), instance = scene.add(mesh, options);
    mesh.dispose();
    return instance;
}

export function sceneOf(mesh, options) {
    const scene = new VRC.Scene();
    scene.add(mesh, options);
    return scene;
}

/** A floor at y = 0, and a wall at x = 5. */
export function room() {
    const scene = new VRC.Scene();
    return { scene, floor: addBox(scene, [-9, -1, -9], [9, 0, 9]), wall: addBox(scene, [5, 0, -9], [5.1, 3, 9]) };
}

export function walk(walker, scene, input, steps) {
    for (let i = 0; i < steps; i++) walker.step(scene, input, DT);
    return walker.report;
}
