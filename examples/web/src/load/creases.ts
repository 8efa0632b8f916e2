// Finds the lines that are drawn along corners, so that surfaces of one colour can be told apart.
import { BufferGeometry, EdgesGeometry, Vector3 } from 'three';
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
export function findCreases({ geometry, role, surface }: Part): number[] {
    // The outline of a cut-out texture, as of leaves, is not an edge of what it shows.
    if (role === 'ground' || (surface.texture && (surface.transparent || surface.alphaTest > 0))) return [];
    const { position } = geometry.attributes;
    const [positions, indices] = [position.array, geometry.index!.array];
    const large: number[] = [];
    for (let i = 0; i < indices.length; i += 3) {
        const [p, q, r] = [indices[i], indices[i + 1], indices[i + 2]];
        if (isLong(positions, p, q) || isLong(positions, q, r) || isLong(positions, r, p)) large.push(p, q, r);
    }
    const outline = new BufferGeometry().setAttribute('position', position).setIndex(large);
    const ends = new EdgesGeometry(outline, MIN_DEGREES).attributes.position.array;
    return [...ends].filter((_, i) => isLong(ends, 2 * Math.floor(i / 6), 2 * Math.floor(i / 6) + 1));
}
