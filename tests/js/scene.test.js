import assert from 'node:assert/strict';
import test from 'node:test';
import * as THREE from 'three';
import { Capsule } from 'three/addons/math/Capsule.js';
import * as VRC from 'vrcollide';
import { addBox, DOWN, near, randomVector, room, sceneOf, translation } from './support.js';

test('a hit has every member', () => {
    const scene = new VRC.Scene(), mesh = new VRC.Mesh({ positions: [0, 0, 0, 4, 0, 0, 0, 0, 4] });
    const instance = scene.add(mesh, { userData: 'mine' }), out = new VRC.Hit();
    out.position = new THREE.Vector3();
    const hit = scene.castRay({ origin: [1, 3, 2], direction: [0, -2, 0] }, null, out);
    assert.ok(hit === out && hit.instance === instance && hit.position.isVector3);
    near([hit.t, hit.u, hit.v, hit.triangle, ...hit.position], [1.5, 0.25, 0.5, 0, 1, 0, 2]);
    near(hit.normal, [0, 1, 0]);
    near(hit.faceNormal, [0, 1, 0]);
    assert.deepEqual([hit.backFace, instance.userData], [true, 'mine']);
    assert.equal(scene.castRay({ origin: [1, 3, 2], direction: [0, -2, 0] }, { frontFaces: true }), null);
});

test("a ray's interval", () => {
    const { scene } = room();
    assert.deepEqual(scene.castRayAll(DOWN).map((hit) => hit.t), [5, 6]);
    assert.equal(scene.castRay({ ...DOWN, tMin: 5.5 }).t, 6);
    assert.deepEqual([4.9, 5].map((tMax) => scene.blocksRay({ ...DOWN, tMax })), [false, true]);
    assert.equal(scene.castRay({ ray: DOWN, near: 0, far: 4 }), null);
    assert.equal(scene.castRay({ ray: DOWN, near: 5.5, far: 7 }).t, 6);
});

test('a batch of several blocks equals single rays', () => {
    const scene = sceneOf(new VRC.Mesh(new THREE.TorusKnotGeometry()));
    addBox(scene, [0, 0, 0], [1, 1, 1]);
    const rays = Array.from({ length: 1300 }, () => ({ origin: randomVector(2), direction: randomVector(1), tMax: 2 }));
    const flat = (key) => rays.flatMap((ray) => ray[key].toArray());
    const hits = scene.castRays({ origins: flat('origin'), directions: flat('direction'), tMax: 2 });
    const singles = rays.map((ray) => scene.castRay(ray));
    singles.forEach((hit, i) => {
        assert.deepEqual([hits.t[i], hits.triangles[i]], [hit?.t ?? Infinity, hit?.triangle ?? -1]);
        assert.equal(hits.instances[i], hit?.instance ?? null);
        near(hits.positions.subarray(3 * i, 3 * i + 3), hit?.position ?? [0, 0, 0], 0);
        near(hits.normals.subarray(3 * i, 3 * i + 3), hit?.normal ?? [0, 0, 0], 0);
    });
    assert.deepEqual([hits.count, hits.hitCount], [1300, singles.filter(Boolean).length]);
    assert.ok(hits.hitCount > 100 && hits.hitCount < 1200);
});

test('sweeps, overlaps and contacts have their closed forms', () => {
    const { scene, floor } = room();
    const capsule = (y) => new Capsule(new THREE.Vector3(2, y, 0), new THREE.Vector3(2, y + 1, 0), 0.5);
    const sphere = (y) => ({ center: [2, y, 0], radius: 0.5 });
    const box = (y) => ({ min: [1.9, y - 0.5, -0.1], max: [2.1, y + 0.5, 0.1] });
    near(scene.sweepSphere(sphere(2.5), [0, -8, 0]).t, 0.25);
    near(scene.sweepCapsule(capsule(1), [10, 0, 0]).t, 0.25);
    near(scene.sweepBox(box(1), [10, 0, 0]).t, 0.29);
    const rotation = new THREE.Quaternion().setFromAxisAngle(new THREE.Vector3(0, 0, 1), Math.PI / 4);
    near(scene.sweepBox({ center: [0, 3, 0], halfSize: [1, 1, 1], rotation }, [0, -2, 0]).t, (3 - Math.SQRT2) / 2);
    assert.equal(scene.sweepSphere(sphere(0.5), [0, 1, 0]).t, 0);
    assert.equal(scene.sweepSphere(sphere(0.5), [0, 1, 0], { ignoreLeaving: true }), null);
    for (const [name, shape] of Object.entries({ Sphere: sphere, Capsule: capsule, Box: box })) {
        assert.deepEqual([0.49, 0.51].map((y) => scene[`overlaps${name}`](shape(y))), [true, false]);
        const [contact] = scene[`${name.toLowerCase()}Contacts`](shape(0.4));
        near([contact.depth, contact.position.y, contact.normal.y, contact.faceNormal.y], [0.1, 0, 1, 1]);
        assert.ok(contact.instance === floor && contact.triangle >> 1 === 3);
    }
});

test('closest points and a long list of contacts equal brute force', () => {
    const geometry = new THREE.TorusKnotGeometry(1, 0.4, 100, 10).toNonIndexed();
    const scene = sceneOf(new VRC.Mesh(geometry)), triangle = new THREE.Triangle(), out = [];
    for (const radius of [9, 0.7, 1.5, 0.1]) {
        const center = randomVector(1), distances = Array.from({ length: 2000 }, (_, i) => triangle
            .setFromAttributeAndIndices(geometry.attributes.position, 3 * i, 3 * i + 1, 3 * i + 2)
            .closestPointToPoint(center, new THREE.Vector3()).distanceTo(center));
        near(scene.closestPoint(center).t, Math.min(...distances));
        assert.equal(scene.closestPoint(center, 0.99 * Math.min(...distances)), null);
        assert.equal(scene.sphereContacts({ center, radius }, null, out), out);
        assert.deepEqual(out.map((contact) => contact.triangle).sort((a, b) => a - b),
            [...distances.keys()].filter((i) => distances[i] <= radius));
    }
});

test('filters, layers and flags', () => {
    const { scene, floor } = room(), lid = addBox(scene, [-1, 1, -1], [1, 2, 1], { layers: 1 << 31 });
    const meets = (filter, instance) => assert.equal(scene.castRay(DOWN, filter).instance, instance);
    meets({}, lid);
    for (const filter of [{ layers: 1 }, { ignore: lid }, { only: floor }, { accept: (other) => other.layers === 1 }])
        meets(filter, floor);
    meets({ layers: 2 ** 31 }, lid);
    lid.sensor = true;
    meets(null, floor);
    meets({ sensors: true }, lid);
    lid.sensor = false;
    lid.layers = 0;
    addBox(scene, [-1, 3, -1], [1, 4, 1], { layers: 0 });
    meets(null, floor);
});

test('a layer mask of zero passes nothing', () => {
    const { scene } = room(), filter = { layers: 0 }, walker = new VRC.Walker();
    assert.equal(scene.castRay(DOWN, filter), null);
    assert.equal(scene.castRays({ origins: DOWN.origin, directions: DOWN.direction }, filter).hitCount, 0);
    assert.equal(scene.overlapsSphere({ center: [0, -0.5, 0], radius: 0.1 }, filter), false);
    assert.ok(walker.step(scene, { filter }, 0.2).position.y < -0.1);
    assert.deepEqual(walker.touching(scene, filter), []);
});

test('moving, teleporting and removing', () => {
    const { scene, floor, wall } = room();
    scene.move(floor, translation(0, 1, 0));
    assert.equal(scene.castRay(DOWN).t, 4);
    scene.teleport(floor, translation(0, 2, 0));
    scene.remove(wall);
    near(scene.bounds().min, [-9, 1, -9], 1e-3);
    assert.deepEqual([scene.castRay(DOWN).t, scene.instanceCount, wall.removed, floor.removed], [3, 1, true, false]);
});
