import assert from 'node:assert/strict';
import test from 'node:test';
import * as VRC from 'vrcollide';
import { addBox, DT, fails, near, room, translation, walk } from './support.js';

const SKIN = 0.002, EAST = { velocity: [3, 0, 0] };

test('it stops at a wall, and reports its pose and contacts', () => {
    const { scene, floor, wall } = room(), walker = new VRC.Walker({ radius: 0.25, height: 2, eyeHeight: 1.7 });
    near(walk(walker, scene, EAST, 30).velocity, [3, 0, 0], 1e-3);
    const report = walk(walker, scene, EAST, 120);
    near(report.position, [4.75, 0, 0], SKIN);
    near([report.eye.y, report.capsule.start.y, report.capsule.end.y, report.capsule.radius], [1.7, 0.25, 1.75, 0.25],
        SKIN);
    near([report.groundNormal.y, report.up.y, report.groundTriangle >> 1], [1, 1, 3]);
    assert.ok(report.ground === floor && report.grounded && !report.crouched && !report.crushed);
    assert.deepEqual(walker.contacts().map(({ instance }) => [floor, wall].indexOf(instance)), [0, 1]);
    assert.ok(walk(walker, scene, { crouch: true }, 1).crouched);
});

test('a setting of zero means zero', () => {
    const { scene } = room();
    addBox(scene, [1, 0, -1], [5, 0.3, 1]);
    near(walk(new VRC.Walker(), scene, EAST, 60).position.y, 0.3, SKIN);
    near(walk(new VRC.Walker({ stepHeight: 0 }), scene, EAST, 60).position.x, 0.7, 0.01);
    const walker = new VRC.Walker({ position: [0, 2, 0], gravity: 0 });
    near(walk(walker, scene, null, 60).position.y, 2);
    walker.configure({ braking: 0 });
    walk(walker, scene, null, 60);
    walker.launch([-1, 0, 0]);
    near(walk(walker, scene, null, 60).momentum, [-1, 0, 0]);
});

test('jumps, flight and another up direction', () => {
    const { scene } = room(), walker = new VRC.Walker({ gravity: 10 });
    walk(walker, scene, null, 2);
    walk(walker, scene, { jumpSpeed: 5 }, 1);
    near(walk(walker, scene, null, 29).position.y, 1.25, 0.01);
    while (!walker.report.grounded) walker.step(scene, null, DT);
    near(walker.report.landingSpeed, 5, 0.2);
    near(walk(walker, scene, { velocity: [0, 1, 0], fly: true }, 60).position.y, 1, 0.01);
    walker.setUp([-1, 0, 0]);
    near(walk(walker, scene, null, 120).position.x, 5, SKIN);
});

test('platforms, sensors, one-way instances and filters', () => {
    const { scene, floor, wall } = room(), walker = new VRC.Walker();
    const coin = addBox(scene, [-3, 0, -1], [-2.9, 1, 1], { sensor: true });
    walk(walker, scene, null, 2);
    scene.move(floor, translation(0, 0, 0.1));
    near(walk(walker, scene, null, 1).groundVelocity, [0, 0, 6], 1e-3);
    walker.step(scene, { velocity: [-5, 0, 0] }, 1);
    assert.ok(walker.touching(scene).includes(coin));
    assert.ok(walk(walker, scene, { ...EAST, filter: { ignore: wall } }, 240).position.x > 6);
    const shelf = addBox(scene, [6, 2, -2], [9, 2.1, 2]);
    shelf.oneWay = true;
    assert.ok(shelf.oneWay && !shelf.sensor);
});

test('a restored walker repeats its steps', () => {
    const { scene } = room(), walker = new VRC.Walker({ position: [0, 2, 0] }), other = new VRC.Walker();
    walk(walker, scene, EAST, 10);
    const state = walker.save();
    other.restore(scene, state);
    assert.deepEqual(walk(other, scene, EAST, 99), walk(walker, scene, EAST, 99));
    state[40] ^= 1;
    fails(() => other.restore(scene, state), 'FORMAT');
});

test('a new scene does not inherit the floor of a disposed one', () => {
    const walker = new VRC.Walker();
    for (const top of [0, -1]) {
        const scene = new VRC.Scene();
        addBox(scene, [-9, -2, -9], [9, top, 9]);
        near(walk(walker, scene, null, 60).position.y, top, SKIN);
        scene.dispose();
    }
});

test('the headset queries', () => {
    const { scene, floor } = room(), walker = new VRC.Walker(), allowed = { x: 0, y: 0, z: 0 };
    walk(walker, scene, null, 2);
    const place = { x: 0, y: 0, z: 0 };
    assert.equal(walker.canStand(scene, [2, 0, 1], null, place), true);
    near(place, [2, 0, 1], SKIN);
    assert.equal(walker.canStand(scene, [20, 0, 0]), false);
    assert.ok(walker.canStand(scene, walker.findPlace(scene)));
    const arc = { origin: [0, 1.25, 0], velocity: [4, 0, 0], gravity: 10, duration: 2 };
    const landing = walker.castArc(scene, arc);
    assert.ok(landing.canStand && landing.hit.instance === floor);
    near([landing.place.x, landing.hit.t], [2, 0.5], 0.01);
    walker.castArc(scene, { ...arc, duration: 0.25 }, null, landing);
    assert.ok(!landing.canStand && landing.hit.instance === null);
    near(landing.hit.position.x, 1);
    const head = { center: [5.4, 1.6, 0], radius: 0.1 };
    near([walker.headDepth(scene, head, null, allowed), allowed.x], [0.5, 4.9], 0.01);
    near(walker.followCamera(scene, head).x, 4.9, 0.01);
    near(walker.smoothCamera(scene, head, null, [0, 1.6, 0], 1, 1).x, 4.9 * (1 - 1 / Math.E), 0.05);
});

test('floor regions', () => {
    const { scene, wall } = room(), fractions = [];
    const [large, small] = VRC.findFloorRegions(scene, { cellSize: 0.5, progress: (done) => fractions.push(done) });
    near([large.area, small.area], [13.7 * 18, 3.6 * 18], 9);
    assert.ok(large.start.x < 5 && small.start.x > 5 && large.bounds.max.x < 5 && Number.isFinite(large.heading));
    assert.ok(fractions.length && fractions.every((done) => done >= 0 && done <= 1));
    const options = { bounds: { min: [0, -1, 0], max: [8, 4, 2] }, filter: { ignore: wall }, walker: { radius: 0.2 } };
    near(VRC.findFloorRegions(scene, { ...options, cellSize: 0.25 })[0].area, 16, 3);
    fails(() => VRC.findFloorRegions(scene, { cellSize: 0.1, maxColumns: 10 }), 'LIMIT', /^[^%]+$/);
    assert.deepEqual(VRC.findFloorRegions(new VRC.Scene()), []);
});
