// The rays and the walks, which are the same for every library.
import { MathUtils } from 'three';
import * as VRC from 'vrcollide';

export const DT = 1 / 60, STEPS = 120, SPEED = 1.5, RADIUS = 0.3, HEIGHT = 1.8;

const random = () => MathUtils.seededRandom();

/** Random places where a person can stand, under a ceiling if the level has many such. */
export function findPlaces(scene, count) {
    MathUtils.seededRandom(1);
    const { min, max } = scene.bounds(), walker = new VRC.Walker(), covered = [], open = [];
    for (let tries = 0; tries < 200 * count && covered.length < count; tries++) {
        const origin = ['x', 'y', 'z'].map((axis) => MathUtils.lerp(min[axis], max[axis], random()));
        const hit = scene.castRay({ origin, direction: [0, -1, 0] });
        const place = { x: 0, y: 0, z: 0 };
        if (!hit || !walker.canStand(scene, hit.position, null, place)) continue;
        (scene.blocksRay({ origin: place, direction: [0, 1, 0] }) ? covered : open).push(place);
    }
    walker.dispose();
    if (covered.length + open.length === 0) throw new Error('the level has no place to stand');
    return [...covered, ...open].slice(0, count);
}

/** Incoherent rays: each has its own place, height and direction. */
export function makeRays(places, count) {
    const origins = new Float32Array(3 * count), directions = new Float32Array(3 * count);
    for (let i = 0; i < count; i++) {
        const { x, y, z } = places[i % places.length];
        const up = 2 * random() - 1, yaw = 2 * Math.PI * random(), level = Math.sqrt(1 - up * up);
        origins.set([x, y + 0.5 + random(), z], 3 * i);
        directions.set([level * Math.cos(yaw), up, level * Math.sin(yaw)], 3 * i);
    }
    return { origins, directions };
}

export function makeWalks(places) {
    return places.map(({ x, y, z }) => {
        const yaw = 2 * Math.PI * random();
        return { start: { x, y: y + 0.02, z }, velocity: { x: SPEED * Math.cos(yaw), y: 0, z: SPEED * Math.sin(yaw) } };
    });
}
