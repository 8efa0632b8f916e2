// Finds the lines that are drawn along corners, so that surfaces of one colour can be told apart.
import { BufferAttribute, BufferGeometry, EdgesGeometry, Vector3 } from 'three';
import type { Part } from './parts';

/** Shorter edges are detail. They would be most of the lines and most of the work. */
const MIN_LENGTH = 0.3;
const MIN_DEGREES = 50;

const a = new Vector3();
const b = new Vector3();

function isLong(positions: ArrayLike<number>, from: number, to: number): boolean {
    return a.fromArray(positions, 3 * from).distanceToSquared(b.fromArray(positions, 3 * to)) > MIN_LENGTH ** 2;
}

/** Returns the two ends of each long crease. */
export function findCreases({ positions, indices, role, surface }: Part): Float32Array | undefined {
    // The outline of a cut-out texture, as of leaves, is not an edge of what it shows.
    if (role === 'ground' || (surface.texture && (surface.transparent || surface.alphaTest > 0))) return undefined;
    const large: number[] = [];
    for (let i = 0; i < indices.length; i += 3) {
        const [p, q, r] = [indices[i], indices[i + 1], indices[i + 2]];
        if (isLong(positions, p, q) || isLong(positions, q, r) || isLong(positions, r, p)) large.push(p, q, r);
    }
    if (large.length === 0) return undefined;
    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3)).setIndex(large);
    const ends = new EdgesGeometry(geometry, MIN_DEGREES).attributes.position.array as Float32Array;
    let length = 0;
    for (let i = 0; 3 * i < ends.length; i += 2) {
        if (!isLong(ends, i, i + 1)) continue;
        ends.copyWithin(length, 3 * i, 3 * i + 6);
        length += 6;
    }
    return ends.subarray(0, length);
}
