// Merges thousands of parts into a few draw calls.
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Batch } from '../level_data';
import { findCreases } from './creases';
import type { Part } from './parts';

/** Parts are merged within squares of this side, so that frustum culling still has something to cull. */
const CELL_SIZE = 16;

export function makeBatches(parts: Part[], progress: (fraction: number) => void): Batch[] {
    const groups = new Map<string, Part[]>();
    const imageNumbers = new Map(parts.map((part, i) => [part.surface.texture?.image, i]));
    for (const part of parts) {
        const { position, normal } = part.geometry.attributes;
        const cell = [position.getX(0), position.getZ(0)].map((value) => Math.floor(value / CELL_SIZE));
        const key = JSON.stringify([cell, part.surface, imageNumbers.get(part.surface.texture?.image), !normal]);
        const group = groups.get(key) ?? [];
        group.push(part);
        groups.set(key, group);
    }
    return [...groups.values()].map((group, i) => {
        progress(i / groups.size);
        const { attributes, index } = mergeGeometries(group.map((part) => part.geometry));
        const edges = Float32Array.from(group.flatMap(findCreases));
        return { surface: group[0].surface, attributes, indices: index!.array, edges };
    });
}
