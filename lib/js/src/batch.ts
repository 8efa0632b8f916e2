// Batched raycasts. The rays pass through the scratch memory in blocks.
import { checkObject, isArray, Limit, writeInterval } from './arguments.js';
import { rethrow } from './callbacks.js';
import { invalid } from './error.js';
import { type Filter, writeFilter } from './filter.js';
import type { Instance, SceneState } from './instance.js';
import { vrc_hit, vrc_instance, vrc_ray } from './layout.js';
import { disposed, heap, native } from './runtime.js';
import { At, Batch } from './scratch.js';

/** Rays, with three numbers for each in both arrays. */
export interface RayBatch {
    origins: ArrayLike<number>;
    directions: ArrayLike<number>;
    tMin?: number;
    tMax?: number;
}

/** The closest hit of each ray of a batch, in the order of the rays. */
export class BatchHits {
    /** How many rays the last batch had. */
    count = 0;
    /** How many of them hit. */
    hitCount = 0;
    /** Infinity for a miss. */
    readonly t: Float32Array;
    /** Three numbers for each ray; zero for a miss. */
    readonly positions: Float32Array;
    /** Three numbers for each ray; zero for a miss. */
    readonly normals: Float32Array;
    /** -1 for a miss. */
    readonly triangles: Int32Array;
    /** Null for a miss. */
    readonly instances: (Instance | null)[];

    /** `capacity` is the most rays that a batch may have. */
    constructor(capacity: number) {
        if (typeof capacity !== 'number' || capacity >>> 0 !== capacity) throw invalid('capacity', 'a count');
        this.t = new Float32Array(capacity);
        this.positions = new Float32Array(3 * capacity);
        this.normals = new Float32Array(3 * capacity);
        this.triangles = new Int32Array(capacity);
        this.instances = new Array<Instance | null>(capacity).fill(null);
    }
}

function writeVectors(address: number, values: ArrayLike<number>, first: number, count: number, name: string): void {
    const memory = heap;
    for (let i = 3 * first, end = i + 3 * count; i < end; i += 3, address += vrc_ray.sizeof) {
        const x = values[i], y = values[i + 1], z = values[i + 2];
        if (!(typeof x === 'number' && typeof y === 'number' && typeof z === 'number'
            && Math.abs(x) <= Limit.COORDINATE && Math.abs(y) <= Limit.COORDINATE && Math.abs(z) <= Limit.COORDINATE))
            throw invalid(`the ${name} of ray ${i / 3}`, 'three numbers, finite and within 1e18');
        memory.setFloat32(address, x, true);
        memory.setFloat32(address + 4, y, true);
        memory.setFloat32(address + 8, z, true);
    }
}

/** Copies the interval of the ray in At.SHAPE to the rays of a block. */
function spreadInterval(count: number): void {
    const memory = heap;
    const tMin = memory.getFloat32(At.SHAPE + vrc_ray.t_min, true);
    const tMax = memory.getFloat32(At.SHAPE + vrc_ray.t_max, true);
    for (let i = 0, ray = At.RAYS; i < count; i++, ray += vrc_ray.sizeof) {
        memory.setFloat32(ray + vrc_ray.t_min, tMin, true);
        memory.setFloat32(ray + vrc_ray.t_max, tMax, true);
    }
}

function readHits(first: number, count: number, scene: SceneState, out: BatchHits): void {
    const memory = heap, { t, positions, normals, triangles, instances } = out;
    for (let i = first, hit = At.LIST; i < first + count; i++, hit += vrc_hit.sizeof) {
        const triangle = triangles[i] = memory.getInt32(hit + vrc_hit.triangle, true);
        t[i] = triangle < 0 ? Infinity : memory.getFloat32(hit + vrc_hit.t, true);
        const index = memory.getInt32(hit + vrc_hit.instance + vrc_instance.index, true);
        instances[i] = triangle < 0 ? null : scene.instances[index];
        for (let axis = 0; axis < 3; axis++) {
            positions[3 * i + axis] = memory.getFloat32(hit + vrc_hit.position + 4 * axis, true);
            normals[3 * i + axis] = memory.getFloat32(hit + vrc_hit.normal + 4 * axis, true);
        }
    }
}

/** @internal */
export function castBatch(
    scene: SceneState, rays: RayBatch, filter: Filter | null | undefined, out?: BatchHits,
): BatchHits {
    checkObject(rays, 'rays');
    const { origins, directions } = rays;
    if (!isArray(origins) || !isArray(directions) || origins.length !== directions.length || origins.length % 3)
        throw invalid('origins and directions', 'arrays with three numbers for each ray');
    const count = origins.length / 3;
    out ??= new BatchHits(count);
    if (!(out instanceof BatchHits && out.t.length >= count)) throw invalid('out', `a BatchHits for ${count} rays`);
    writeInterval(rays);
    spreadInterval(Math.min(count, Batch.RAYS));
    const cFilter = writeFilter(filter, scene);
    if (!scene.handle) throw disposed('scene');
    out.count = out.hitCount = 0;
    for (let first = 0; first < count; first += Batch.RAYS) {
        const size = Math.min(count - first, Batch.RAYS);
        writeVectors(At.RAYS + vrc_ray.origin, origins, first, size, 'origin');
        writeVectors(At.RAYS + vrc_ray.direction, directions, first, size, 'direction');
        const hitCount = native.vrc_scene_cast_rays(scene.handle, At.RAYS, size, cFilter, At.LIST);
        rethrow();
        readHits(first, size, scene, out);
        out.count += size;
        out.hitCount += hitCount;
    }
    return out;
}
