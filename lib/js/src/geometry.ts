// Copies geometries to the library's memory, as one array of positions and one of indices.
import { checkObject, isArray, matrixElements } from './arguments.js';
import { invalid, VrcError } from './error.js';
import { VRC, vrc_vec3 } from './layout.js';
import { heap, withBlock } from './runtime.js';
import type { Geometry, Part } from './types.js';

/** What is used of a three.js attribute. Its getters decode interleaved, normalized and half-float data. */
interface Attribute {
    array: ArrayLike<number>;
    count: number;
    itemSize: number;
    isInterleavedBufferAttribute?: boolean;
    getX(index: number): number;
    getY(index: number): number;
    getZ(index: number): number;
}

interface Source {
    positions: ArrayLike<number>;
    indices: ArrayLike<number> | null;
    /** The range of corners. A corner is an index, or a vertex if there are no indices. */
    start: number;
    count: number;
    /** They are applied from the last to the first. */
    matrices: ArrayLike<number>[];
}

function decode(attribute: Attribute, size: number, name: string): ArrayLike<number> {
    if (typeof attribute?.getX !== 'function' || !isArray(attribute.array) || !(attribute.itemSize >= size)
        || !Number.isInteger(attribute.count) || !(attribute.count * size <= attribute.array.length)
        || attribute.count < 0) throw invalid(name, `a whole BufferAttribute with an itemSize of ${size}`);
    const { array, count } = attribute;
    if (array.length === count * size && (size === 1 || array instanceof Float32Array)) return array;
    const values = new Float64Array(count * size);
    for (let i = 0; i < count; i++) {
        values[size * i] = attribute.getX(i);
        if (size === 1) continue;
        values[3 * i + 1] = attribute.getY(i);
        values[3 * i + 2] = attribute.getZ(i);
    }
    return values;
}

/** The x, y and z of each vertex. */
export function positionsOf(geometry: Geometry): ArrayLike<number> {
    checkObject(geometry, 'geometry');
    if ('attributes' in geometry)
        return decode((geometry.attributes as { position: Attribute })?.position, 3, 'attributes.position');
    const { positions } = geometry;
    if (!isArray(positions)) throw invalid('geometry', 'a BufferGeometry, or an object with an array of positions');
    if (positions.length < 0 || positions.length % 3) throw invalid('the length of positions', 'a multiple of 3');
    return positions;
}

export function sourceOf(geometry: Geometry): Source {
    const positions = positionsOf(geometry);
    if ('attributes' in geometry) {
        const indices = geometry.index ? decode(geometry.index as Attribute, 1, 'index') : null;
        const { start, count } = geometry.drawRange ?? { start: 0, count: Infinity };
        if (!(Number.isInteger(start) && start >= 0 && count >= 0)) throw invalid('drawRange', 'a start and a count');
        const drawn = Math.max(Math.min(count, (indices ? indices.length : positions.length / 3) - start), 0);
        return { positions, indices, start, count: drawn - drawn % 3, matrices: [] };
    }
    if ('index' in geometry && !('indices' in geometry)) throw invalid('index', 'named indices beside positions');
    const indices = geometry.indices ?? null;
    if (indices !== null && !isArray(indices)) throw invalid('indices', 'an array');
    const count = indices ? indices.length : positions.length / 3;
    if (count < 0 || count % 3) throw invalid(`the number of ${indices ? 'indices' : 'vertices'}`, 'a multiple of 3');
    return { positions, indices, start: 0, count, matrices: [] };
}

function affine(m: ArrayLike<number>): ArrayLike<number> {
    if (m[3] === 0 && m[7] === 0 && m[11] === 0 && Math.abs(m[15] - 1) <= 1e-4) return m;
    throw invalid('transform', 'affine and column-major, with its translation at 12, 13 and 14');
}

type SceneObject = Part & {
    isBatchedMesh?: boolean; isLine?: boolean; isPoints?: boolean; instanceMatrix?: Attribute; count?: number;
    updateWorldMatrix?: (parents: boolean, children: boolean) => void;
};

/** A source for a part, or one for each instance of an InstancedMesh. */
export function sourcesOf(part: SceneObject): Source[] {
    checkObject(part, 'a part');
    if (part.isBatchedMesh || part.isLine || part.isPoints)
        throw new VrcError('UNSUPPORTED', 'a BatchedMesh, a Line or Points cannot be merged');
    if (!part.geometry) throw invalid('a part', 'a THREE.Mesh or { geometry, transform }');
    const source = sourceOf(part.geometry);
    part.updateWorldMatrix?.(true, false); // three.js does that only when it draws.
    const transform = 'matrixWorld' in part ? part.matrixWorld : part.transform;
    if (transform !== undefined) source.matrices.push(affine(matrixElements(transform)));
    const all = part.instanceMatrix?.array as Float32Array | undefined;
    if (!all) return [source];
    return Array.from({ length: part.count ?? 0 }, (_, i) => (
        { ...source, matrices: [...source.matrices, affine(matrixElements(all.slice(16 * i, 16 * i + 16)))] }));
}

function isMirror(m: ArrayLike<number>): boolean {
    return m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9])
        + m[8] * (m[1] * m[6] - m[2] * m[5]) < 0;
}

function vertexCount(source: Source): number {
    return source.indices ? source.positions.length / 3 : source.count;
}

function writePositions(source: Source, out: Float32Array): void {
    const { positions, matrices } = source, first = source.indices ? 0 : 3 * source.start;
    if (!matrices.length && positions instanceof Float32Array)
        return out.set(positions.subarray(first, first + out.length));
    for (let i = 0; i < out.length; i += 3) {
        let x = positions[first + i], y = positions[first + i + 1], z = positions[first + i + 2];
        if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number')
            throw invalid(`vertex ${(first + i) / 3}`, 'three numbers');
        for (let k = matrices.length - 1; k >= 0; k--) {
            const m = matrices[k];
            const newX = m[0] * x + m[4] * y + m[8] * z + m[12], newY = m[1] * x + m[5] * y + m[9] * z + m[13];
            z = m[2] * x + m[6] * y + m[10] * z + m[14];
            x = newX;
            y = newY;
        }
        out[i] = x;
        out[i + 1] = y;
        out[i + 2] = z;
    }
}

/** Each index is checked here, because the library would not see one that reaches into another part. */
function writeIndices(source: Source, firstVertex: number, out: Uint32Array): void {
    const { indices, start } = source, vertices = vertexCount(source);
    for (let i = 0; i < out.length; i++) {
        const index = indices ? indices[start + i] : i;
        if (typeof index !== 'number' || index >>> 0 !== index || index >= vertices) {
            throw new VrcError('INVALID_ARGUMENT', `triangle ${Math.floor(i / 3)} has index ${String(index)}, `
                + `which is out of range: there are ${vertices} vertices`);
        }
        out[i] = firstVertex + index;
    }
    // A mirrored part keeps its outside as its front.
    if (source.matrices.filter(isMirror).length % 2 === 0) return;
    for (let i = 0; i < out.length; i += 3) [out[i + 1], out[i + 2]] = [out[i + 2], out[i + 1]];
}

export interface Arrays { positions: number; vertices: number; indices: number; triangles: number }

/** Calls `use` with the addresses and the lengths of the merged arrays, and then frees them. */
export function withArrays<T>(sources: Source[], use: (arrays: Arrays) => T): T {
    const vertices = sources.reduce((sum, source) => sum + vertexCount(source), 0);
    const triangles = sources.reduce((sum, source) => sum + source.count / 3, 0);
    if (triangles > VRC.MAX_TRIANGLES)
        throw new VrcError('LIMIT', `${triangles} triangles are more than the ${VRC.MAX_TRIANGLES} that a mesh holds`);
    return withBlock(vertices * vrc_vec3.sizeof + triangles * 12, (positions) => {
        const indices = positions + vertices * vrc_vec3.sizeof;
        let vertex = 0, corner = 0;
        for (const source of sources) {
            const count = vertexCount(source);
            writePositions(source, new Float32Array(heap.buffer, positions + vertex * vrc_vec3.sizeof, 3 * count));
            writeIndices(source, vertex, new Uint32Array(heap.buffer, indices + 4 * corner, source.count));
            vertex += count;
            corner += source.count;
        }
        return use({ positions, vertices, indices, triangles });
    });
}
