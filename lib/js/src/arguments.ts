// Checks arguments, and writes them as C structs. The functions on a query's path take objects and not numbers,
// because an engine allocates a fractional number that it passes to a function which it has not inlined.
import { invalid } from './error.js';
import { vrc_aabb, vrc_arc, vrc_capsule, vrc_obb, vrc_quat, vrc_ray, vrc_sphere, vrc_vec3 } from './layout.js';
import { heap } from './runtime.js';
import { At } from './scratch.js';
import type { Arc, Box, Capsule, MatrixLike, QuaternionLike, Ray, Sphere, Vec3, Vec3Like } from './types.js';

export const enum Limit { COORDINATE = 1e18 }

export const VECTOR = '{x, y, z} or an array of three numbers, all finite and within 1e18';
export const SIZE = 'a number from 0 to 1e18';

export function checkObject(value: unknown, name: string): asserts value is object {
    if (typeof value !== 'object' || value === null) throw invalid(name, 'an object');
}

/**
 * Checks an object whose members are all optional. As in TypeScript, it must have one of them or be empty. Otherwise
 * a wrong argument, such as an `out` in the place of a filter, would silently select the defaults.
 */
export function checkOptions(value: unknown, name: string, members: readonly string[]): asserts value is object {
    checkObject(value, name);
    for (let i = 0; i < members.length; i++) if (members[i] in value) return;
    const prototype = Object.getPrototypeOf(value) as object | null;
    let isEmpty = !prototype || !Object.getPrototypeOf(prototype); // Another realm has its own Object.prototype.
    for (const key in value) isEmpty &&= !Object.hasOwn(value, key);
    if (!isEmpty) throw invalid(name, `an object with any of { ${members.join(', ')} }`);
}

export function isArray(value: unknown): value is ArrayLike<number> {
    return typeof value === 'object' && value !== null && Number.isInteger((value as ArrayLike<number>).length);
}

/** Returns `bit` if an optional boolean is true. */
export function flag(value: boolean | undefined, bit: number, name: string): number {
    if (value === true) return bit;
    if (value === false || value === undefined) return 0;
    throw invalid(name, 'true or false');
}

/** Takes signed values too, because JavaScript's bitwise operators give them. */
export function layerBits(value: number): number {
    if (typeof value === 'number' && (value >>> 0 === value || (value | 0) === value)) return value | 0;
    throw invalid('layers', 'an integer of 32 bits');
}

export function writeVec3(address: number, vector: Vec3Like, name: string): void {
    if (typeof vector !== 'object' || vector === null) throw invalid(name, VECTOR);
    if (!('x' in vector)) return writeArray3(address, vector, name);
    const { x, y, z } = vector;
    if (!(typeof x === 'number' && typeof y === 'number' && typeof z === 'number'
        && Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= Limit.COORDINATE)) throw invalid(name, VECTOR);
    const memory = heap;
    memory.setFloat32(address + vrc_vec3.x, x, true);
    memory.setFloat32(address + vrc_vec3.y, y, true);
    memory.setFloat32(address + vrc_vec3.z, z, true);
}

function writeArray3(address: number, array: ArrayLike<number>, name: string): void {
    if (array.length !== 3) throw invalid(name, VECTOR);
    for (let i = 0; i < 3; i++) {
        const value = array[i];
        if (!(typeof value === 'number' && Math.abs(value) <= Limit.COORDINATE)) throw invalid(name, VECTOR);
        heap.setFloat32(address + 4 * i, value, true);
    }
}

function writeQuaternion(address: number, rotation: QuaternionLike): void {
    checkObject(rotation, 'box.rotation');
    const expected = 'a quaternion of finite numbers';
    if ('w' in rotation) {
        const { w } = rotation;
        if (!(typeof w === 'number' && Math.abs(w) <= Limit.COORDINATE)) throw invalid('box.rotation', expected);
        writeVec3(address, rotation, 'box.rotation');
        heap.setFloat32(address + vrc_quat.w, w, true);
        return;
    }
    if (rotation.length !== 4) throw invalid('box.rotation', expected);
    for (let i = 0; i < 4; i++) {
        const value = rotation[i];
        if (!(typeof value === 'number' && Math.abs(value) <= Limit.COORDINATE))
            throw invalid('box.rotation', expected);
        heap.setFloat32(address + 4 * i, value, true);
    }
}

export function matrixElements(matrix: MatrixLike): ArrayLike<number> {
    const expected = 'a Matrix4 or an array of 16 finite numbers';
    if (typeof matrix !== 'object' || matrix === null) throw invalid('transform', expected);
    const elements = 'elements' in matrix ? matrix.elements : matrix;
    if (!isArray(elements) || elements.length !== 16) throw invalid('transform', expected);
    for (let i = 0; i < 16; i++) if (!Number.isFinite(elements[i])) throw invalid('transform', expected);
    return elements;
}

export function writeMatrix(matrix: MatrixLike): void {
    const elements = matrixElements(matrix);
    for (let i = 0; i < 16; i++) heap.setFloat32(At.MATRIX + 4 * i, elements[i], true);
}

/** Writes t_min and t_max of the ray in At.SHAPE. */
export function writeInterval(ray: { tMin?: number; tMax?: number }): void {
    heap.setFloat32(At.SHAPE + vrc_ray.t_min, 0, true);
    heap.setFloat32(At.SHAPE + vrc_ray.t_max, Infinity, true);
    if ('tMin' in ray && ray.tMin !== undefined) {
        if (typeof ray.tMin !== 'number' || Number.isNaN(ray.tMin)) throw invalid('tMin', 'a number');
        heap.setFloat32(At.SHAPE + vrc_ray.t_min, ray.tMin, true);
    }
    if ('tMax' in ray && ray.tMax !== undefined) {
        if (typeof ray.tMax !== 'number' || Number.isNaN(ray.tMax)) throw invalid('tMax', 'a number');
        heap.setFloat32(At.SHAPE + vrc_ray.t_max, ray.tMax, true);
    }
}

export function writeRay(ray: Ray): void {
    checkObject(ray, 'ray');
    if ('ray' in ray) return writeRaycaster(ray);
    writeVec3(At.SHAPE + vrc_ray.origin, ray.origin, 'ray.origin');
    writeVec3(At.SHAPE + vrc_ray.direction, ray.direction, 'ray.direction');
    writeInterval(ray);
}

function writeRaycaster({ ray, near, far }: Extract<Ray, { ray: object }>): void {
    writeRay(ray);
    if (typeof near !== 'number' || typeof far !== 'number' || Number.isNaN(near) || Number.isNaN(far))
        throw invalid('near and far', 'numbers');
    heap.setFloat32(At.SHAPE + vrc_ray.t_min, near, true);
    heap.setFloat32(At.SHAPE + vrc_ray.t_max, far, true);
}

function writeRadius(address: number, { radius }: { radius: number }): void {
    if (!(typeof radius === 'number' && radius >= 0 && radius <= Limit.COORDINATE)) throw invalid('radius', SIZE);
    heap.setFloat32(address, radius, true);
}

export function writeSphere(sphere: Sphere): void {
    checkObject(sphere, 'sphere');
    writeVec3(At.SHAPE + vrc_sphere.center, sphere.center, 'sphere.center');
    writeRadius(At.SHAPE + vrc_sphere.radius, sphere);
}

export function writeCapsule(capsule: Capsule): void {
    checkObject(capsule, 'capsule');
    writeVec3(At.SHAPE + vrc_capsule.a, capsule.start, 'capsule.start');
    writeVec3(At.SHAPE + vrc_capsule.b, capsule.end, 'capsule.end');
    writeRadius(At.SHAPE + vrc_capsule.radius, capsule);
}

export function writeBounds(bounds: { min: Vec3Like; max: Vec3Like }): void {
    checkObject(bounds, 'bounds');
    writeVec3(At.BOUNDS + vrc_aabb.min, bounds.min, 'min');
    writeVec3(At.BOUNDS + vrc_aabb.max, bounds.max, 'max');
}

const NO_ROTATION: Vec3 & { w: number } = { x: 0, y: 0, z: 0, w: 1 };

export function writeBox(box: Box): void {
    checkObject(box, 'box');
    const center = At.SHAPE + vrc_obb.center, halfSize = At.SHAPE + vrc_obb.half_size;
    if ('min' in box) {
        writeBounds(box);
        for (let offset = 0; offset < vrc_vec3.sizeof; offset += 4) {
            const min = heap.getFloat32(At.BOUNDS + vrc_aabb.min + offset, true);
            const max = heap.getFloat32(At.BOUNDS + vrc_aabb.max + offset, true);
            heap.setFloat32(center + offset, (min + max) / 2, true);
            heap.setFloat32(halfSize + offset, (max - min) / 2, true);
        }
        writeQuaternion(At.SHAPE + vrc_obb.rotation, NO_ROTATION);
    } else {
        writeVec3(center, box.center, 'box.center');
        writeVec3(halfSize, box.halfSize, 'box.halfSize');
        writeQuaternion(At.SHAPE + vrc_obb.rotation, box.rotation ?? NO_ROTATION);
    }
    for (let offset = 0; offset < vrc_vec3.sizeof; offset += 4)
        if (heap.getFloat32(halfSize + offset, true) < 0) throw invalid("a box's size", 'zero or more');
}

export function writeArc(arc: Arc): void {
    checkObject(arc, 'arc');
    const { gravity, duration } = arc;
    if (!(typeof gravity === 'number' && Math.abs(gravity) <= Limit.COORDINATE))
        throw invalid('arc.gravity', 'a number within 1e18');
    if (!(typeof duration === 'number' && duration >= 0 && duration <= Limit.COORDINATE))
        throw invalid('arc.duration', SIZE);
    writeVec3(At.SHAPE + vrc_arc.origin, arc.origin, 'arc.origin');
    writeVec3(At.SHAPE + vrc_arc.velocity, arc.velocity, 'arc.velocity');
    heap.setFloat32(At.SHAPE + vrc_arc.gravity, gravity, true);
    heap.setFloat32(At.SHAPE + vrc_arc.duration, duration, true);
}

/** Checks a number that may be Infinity. */
export function checkNonNegative(value: number, name: string): void {
    if (!(typeof value === 'number' && value >= 0)) throw invalid(name, 'a number, zero or more');
}
