// Merges thousands of parts into a few draw calls.
import type { Batch } from '../level_data';
import { findCreases } from './creases';
import type { Part } from './parts';

/** Parts are merged within squares of this side, so that frustum culling still has something to cull. */
const CELL_SIZE = 16;

type Numbers = Float32Array | Uint32Array | Uint16Array;

function concatenate<T extends Numbers>(Type: new (length: number) => T, arrays: T[]): T {
    const all = new Type(arrays.reduce((sum, array) => sum + array.length, 0));
    let end = 0;
    for (const array of arrays) {
        all.set(array, end);
        end += array.length;
    }
    return all;
}

function merge(parts: Part[]): Batch {
    const floats = (pick: (part: Part) => Float32Array | undefined) =>
        concatenate<Float32Array>(
            Float32Array,
            parts.flatMap((part) => pick(part) ?? []),
        );
    let vertexCount = 0;
    const indices = parts.map((part) => {
        const first = vertexCount;
        vertexCount += part.positions.length / 3;
        return part.indices.map((index) => first + index);
    });
    const [{ surface, normals, uvs }] = parts;
    return {
        surface,
        positions: floats((part) => part.positions),
        indices: concatenate(Uint32Array, indices),
        colors: concatenate<Uint16Array>(
            Uint16Array,
            parts.map((part) => part.colors),
        ),
        normals: normals && floats((part) => part.normals),
        uvs: uvs && floats((part) => part.uvs),
        edges: floats(findCreases),
    };
}

export function makeBatches(parts: Part[], progress: (fraction: number) => void): Batch[] {
    const groups = new Map<string, Part[]>();
    const imageNumbers = new Map(parts.map((part, i) => [part.surface.texture?.image, i]));
    for (const part of parts) {
        const cell = [0, 2].map((axis) => Math.floor(part.positions[axis] / CELL_SIZE));
        const key = JSON.stringify([cell, part.surface, imageNumbers.get(part.surface.texture?.image), !part.normals]);
        const group = groups.get(key) ?? [];
        group.push(part);
        groups.set(key, group);
    }
    return [...groups.values()].map((group, i) => {
        progress(i / groups.size);
        return merge(group);
    });
}
