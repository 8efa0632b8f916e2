import * as THREE from 'three';
import * as VRC from 'vrcollide';
import { DT, STEPS } from '../inputs.js';

await VRC.init();

export function build(level) {
    const scene = new VRC.Scene(), mesh = new VRC.Mesh(level);
    scene.add(mesh);
    mesh.dispose();
    return scene;
}

export function dispose(scene) {
    scene.dispose();
}

const ray = new THREE.Ray(), hit = new VRC.Hit();

export function castRays(scene, { origins, directions }, distances) {
    for (let i = 0; i < distances.length; i++) {
        ray.origin.fromArray(origins, 3 * i);
        ray.direction.fromArray(directions, 3 * i);
        distances[i] = scene.castRay(ray, null, hit) ? hit.t : Infinity;
    }
}

let hits;

export function castBatch(scene, rays, distances) {
    hits ??= new VRC.BatchHits(distances.length);
    distances.set(scene.castRays(rays, null, hits).t);
}

const walker = new VRC.Walker();

export function walk(scene, { start, velocity }) {
    const input = { velocity };
    walker.teleport(start);
    for (let i = 0; i < STEPS; i++) walker.step(scene, input, DT);
    return { ...walker.report.position };
}
