// Every form of geometry gives the hits that three.js's own Raycaster gives.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import * as THREE from 'three';
import * as VRC from 'vrcollide';
import { DOWN, fails, near, randomVector, sceneOf, translation } from './support.js';

const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
const torus = () => new THREE.TorusGeometry(0.6, 0.3, 8, 12);

function compare(scene, objects, firstTriangle) {
    const raycaster = new THREE.Raycaster();
    let hits = 0;
    for (let i = 0; i < 200; i++) {
        const origin = randomVector(3);
        raycaster.set(origin, randomVector(0.7).sub(origin).normalize());
        const expected = raycaster.intersectObjects(objects)[0], hit = scene.castRay(raycaster);
        assert.equal(Boolean(hit), Boolean(expected));
        if (!hit) continue;
        hits++;
        near(hit.t, expected.distance, 1e-4);
        near(hit.position, expected.point, 1e-4);
        if (firstTriangle !== undefined) assert.equal(hit.triangle + firstTriangle, expected.faceIndex);
    }
    assert.ok(hits > 20);
}

function withPosition(attribute) {
    const geometry = torus().setAttribute('position', attribute), source = torus().attributes.position;
    for (let i = 0; i < source.count; i++) attribute.setXYZ(i, source.getX(i), source.getY(i), source.getZ(i));
    return geometry;
}

function withRange(geometry) {
    geometry.setDrawRange(30, 399);
    return geometry;
}

const count = torus().attributes.position.count;
const withIndex = (Type) => torus().setIndex(new THREE.BufferAttribute(Type.from(torus().index.array), 1));
const interleaved = (array, normalized) =>
    withPosition(new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(array, 5), 3, 1, normalized));

/** Half floats as three.js stored them before it used Float16Array, which node has only from version 24. */
class HalfBits extends THREE.BufferAttribute {
    getX(i) { return THREE.DataUtils.fromHalfFloat(super.getX(i)); }
    getY(i) { return THREE.DataUtils.fromHalfFloat(super.getY(i)); }
    getZ(i) { return THREE.DataUtils.fromHalfFloat(super.getZ(i)); }
}
const floats = torus().attributes.position.array;
const forms = {
    'no index': torus().toNonIndexed(),
    '8-bit indices': withIndex(Uint8Array),
    '16-bit indices': withIndex(Uint16Array),
    '32-bit indices': withIndex(Uint32Array),
    'four floats a vertex': withPosition(new THREE.BufferAttribute(new Float32Array(4 * count), 4)),
    interleaved: interleaved(new Float32Array(5 * count), false),
    'interleaved and normalized': interleaved(new Int16Array(5 * count), true),
    normalized: withPosition(new THREE.BufferAttribute(new Int8Array(3 * count), 3, true)),
    'half floats as bits':
        torus().setAttribute('position', new HalfBits(Uint16Array.from(floats, THREE.DataUtils.toHalfFloat), 3)),
    ...'Float16Array' in globalThis
        && { Float16Array: torus().setAttribute('position', new THREE.Float16BufferAttribute(floats, 3)) },
    'an indexed drawRange': withRange(torus()),
    'a drawRange with no index': withRange(torus().toNonIndexed()),
};
for (const [name, geometry] of Object.entries(forms)) {
    test(name, () => compare(sceneOf(new VRC.Mesh(geometry)), [new THREE.Mesh(geometry, material)],
        geometry.drawRange.start / 3));
}

test('typed and plain arrays, and saved meshes', () => {
    const geometry = torus(), positions = geometry.attributes.position.array, indices = geometry.index.array;
    const saved = new VRC.Mesh(geometry).save(), shifted = new Uint8Array([0, ...saved]).subarray(1);
    const meshes = [
        new VRC.Mesh({ positions, indices }), new VRC.Mesh({ positions: [...positions], indices: [...indices] }),
        VRC.Mesh.load(saved.buffer), VRC.Mesh.load(shifted),
    ];
    for (const mesh of meshes) compare(sceneOf(mesh), [new THREE.Mesh(geometry, material)], 0);
});

test('meshes that the C library saved load, a compact one too, but for a height field', () => {
    const load = (name) => VRC.Mesh.load(readFileSync(new URL(`../large/files/${name}.vrcmesh`, import.meta.url)));
    for (const name of ['triangles', 'compact', 'deformable', 'solid', 'hull']) {
        const mesh = load(name), bytes = mesh.save().buffer;
        const corners = new Float32Array(bytes, 44, 9 * mesh.triangleCount), scene = sceneOf(mesh);
        assert.ok(corners.length > 0);
        for (let i = 0; i < corners.length; i += 3) near(scene.closestPoint(corners.subarray(i, i + 3)).t, 0);
    }
    fails(() => load('height_field'), 'UNSUPPORTED', /height field/);
});

function placed(object) {
    object.position.copy(randomVector(0.4));
    object.rotation.setFromVector3(randomVector(3));
    object.scale.set(-1.2, 0.8, 1);
    object.updateMatrixWorld();
    return object;
}

test("an instance's matrix has three.js's convention", () => {
    const object = placed(new THREE.Mesh(torus(), material)), mesh = new VRC.Mesh(object.geometry);
    for (const transform of [object.matrixWorld, object.matrixWorld.toArray()])
        compare(sceneOf(mesh, { transform }), [object], 0);
});

test('merged and instanced meshes', () => {
    const instanced = new THREE.InstancedMesh(new THREE.BoxGeometry(0.3, 0.3, 0.3), material, 5);
    for (let i = 0; i < 5; i++) instanced.setMatrixAt(i, placed(new THREE.Object3D()).matrix);
    const objects = [instanced, ...Object.values(forms).slice(-2).map((form) => new THREE.Mesh(form, material))];
    compare(sceneOf(VRC.Mesh.merge(objects.map(placed))), objects);
});

test('a part is merged where it would be drawn, with no update by the caller', () => {
    const part = new THREE.Mesh(new THREE.BoxGeometry()).translateX(4);
    new THREE.Group().translateY(2).add(part);
    near(VRC.Mesh.merge([part]).bounds().min, [3.5, 1.5, -0.5]);
    fails(() => VRC.Mesh.merge([part.parent]), 'INVALID_ARGUMENT', /THREE.Mesh/);
});

test('a mirrored part keeps its outside as its front', () => {
    const part = { geometry: new THREE.BoxGeometry(), transform: new THREE.Matrix4().makeScale(-1, 1, 1) };
    assert.equal(sceneOf(VRC.Mesh.merge([part])).castRay(DOWN).backFace, false);
});

test('solids have the distances of their closed forms', () => {
    const rotation = new THREE.Quaternion().setFromAxisAngle(new THREE.Vector3(0, 0, 1), Math.PI / 4);
    const cube = new THREE.BoxGeometry(2, 2, 2);
    const cases = [
        [VRC.Mesh.sphere(new THREE.Sphere(new THREE.Vector3(), 2)), 2],
        [VRC.Mesh.capsule({ start: [0, -1, 0], end: [0, 1, 0], radius: 0.5 }), 1.5],
        [VRC.Mesh.box({ center: [0, 0, 0], halfSize: [1, 1, 1], rotation }), Math.SQRT2],
        [VRC.Mesh.box({ center: [0, 0, 0], halfSize: [1, 1, 1], rotation: rotation.toArray() }), Math.SQRT2],
        [VRC.Mesh.hull(cube), 1],
        [new VRC.Mesh(cube, { solid: true }), 1],
    ];
    for (const [mesh, top] of cases) {
        near(mesh.signedDistance([0, 5, 0]), 5 - top);
        near(mesh.bounds(new THREE.Box3()).max.y, top);
        assert.deepEqual([mesh.contains([0, 0, 0]), mesh.contains([0, 5, 0])], [true, false]);
    }
    assert.equal(new VRC.Mesh(cube).contains([0, 0, 0]), false);
    assert.deepEqual([new VRC.Mesh(cube).triangleCount, VRC.Mesh.merge([]).triangleCount], [12, 0]);
});

test('bad geometry is refused with its cause', () => {
    const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0], geometry = { positions };
    const refused = (call, message) => fails(call, 'INVALID_ARGUMENT', message);
    refused(() => new VRC.Mesh({ positions: [0, 0, 0, 1, NaN, 0, 0, 1, 0] }), /^vertex 1 is not finite \(NaN/);
    refused(() => new VRC.Mesh({ positions: positions.map(String) }), /vertex 0/);
    refused(() => new VRC.Mesh({ positions: positions.slice(1) }), /multiple of 3/);
    refused(() => new VRC.Mesh(new THREE.BufferGeometry()), /attributes.position/);
    refused(() => new VRC.Mesh(new THREE.Mesh(torus())), /BufferGeometry/);
    for (const index of [3, -1, 0.5, NaN, null, 2 ** 32])
        refused(() => VRC.Mesh.merge([{ geometry: { positions, indices: [0, 1, index] } }, { geometry }]), /index/);
    refused(() => VRC.Mesh.merge([{ geometry, transform: translation(1, 2, 3).transpose() }]), /column-major/);
    refused(() => VRC.Mesh.hull(positions), /plane|flat/);
    fails(() => VRC.Mesh.merge([new THREE.Line(torus())]), 'UNSUPPORTED');
    fails(() => VRC.Mesh.load(new VRC.Mesh(torus()).save().subarray(0, 200)), 'FORMAT', /^[^%]+$/);
});
