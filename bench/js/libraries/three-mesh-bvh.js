import * as THREE from 'three';
import { CENTER, MeshBVH, SAH } from 'three-mesh-bvh';
import { DT, HEIGHT, RADIUS, STEPS } from '../inputs.js';

function buildWith({ positions, indices }, options) {
    const geometry = new THREE.BufferGeometry();
    geometry.setAttribute('position', new THREE.BufferAttribute(positions, 3));
    geometry.setIndex(new THREE.BufferAttribute(indices.slice(), 1)); // The build reorders it.
    return new MeshBVH(geometry, options);
}

/** Its default, which builds fastest. */
export const buildByCenter = (level) => buildWith(level, { strategy: CENTER });

/** The tree that it queries fastest. */
export const build = (level) => buildWith(level, { strategy: SAH, targetLeafSize: 4 });

export function dispose() {}

const ray = new THREE.Ray();

export function castRays(bvh, { origins, directions }, distances) {
    for (let i = 0; i < distances.length; i++) {
        ray.origin.fromArray(origins, 3 * i);
        ray.direction.fromArray(directions, 3 * i);
        distances[i] = bvh.raycastFirst(ray, THREE.DoubleSide)?.distance ?? Infinity;
    }
}

// It has no controller. Its users move a capsule and then push it out of each triangle, which can tunnel and has no
// step height or slope limit. This does so once a frame, which is the least.
const axis = new THREE.Line3(), box = new THREE.Box3();
const onTriangle = new THREE.Vector3(), push = new THREE.Vector3();
const pushOut = {
    intersectsBounds: (bounds) => bounds.intersectsBox(box),
    intersectsTriangle(triangle) {
        const distance = triangle.closestPointToSegment(axis, onTriangle, push);
        if (distance >= RADIUS) return;
        push.sub(onTriangle).setLength(RADIUS - distance);
        axis.start.add(push);
        axis.end.add(push);
    },
};

export function walk(bvh, { start, velocity }) {
    axis.start.set(start.x, start.y + RADIUS, start.z);
    for (let i = 0, fallSpeed = 0; i < STEPS; i++) {
        fallSpeed += 9.81 * DT;
        axis.start.addScaledVector(velocity, DT).y -= fallSpeed * DT;
        axis.end.copy(axis.start).y += HEIGHT - 2 * RADIUS;
        box.set(axis.start, axis.end).expandByScalar(RADIUS);
        const before = axis.start.y;
        bvh.shapecast(pushOut);
        if (axis.start.y - before > fallSpeed * DT / 4) fallSpeed = 0;
    }
    return { x: axis.start.x, y: axis.start.y - RADIUS, z: axis.start.z };
}
