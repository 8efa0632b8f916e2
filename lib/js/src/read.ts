// Copies C structs to result objects.
import { rethrow } from './callbacks.js';
import { invalid } from './error.js';
import type { Instance } from './instance.js';
import { vrc_aabb, vrc_capsule, vrc_contact, vrc_hit, vrc_instance, vrc_vec3, vrc_walker_report } from './layout.js';
import type { ListArguments } from './native.js';
import { Contact, Hit, Vector, type WalkerReport } from './results.js';
import { allocate, heap, native } from './runtime.js';
import { At } from './scratch.js';
import type { Bounds, Vec3 } from './types.js';

/** A scene's instances, by index. */
export type Instances = readonly (Instance | null)[];

function copyVec3(address: number, out: Vec3): void {
    const memory = heap;
    out.x = memory.getFloat32(address + vrc_vec3.x, true);
    out.y = memory.getFloat32(address + vrc_vec3.y, true);
    out.z = memory.getFloat32(address + vrc_vec3.z, true);
}

export function readVec3(address: number, out: Vec3 = new Vector()): Vec3 {
    if (typeof out !== 'object' || out === null || !('x' in out)) throw invalid('out', 'an object with x, y and z');
    copyVec3(address, out);
    return out;
}

export function readBounds(address: number, out: Bounds = { min: new Vector(), max: new Vector() }): Bounds {
    if (!out?.min || !out.max) throw invalid('out', 'an object with min and max');
    readVec3(address + vrc_aabb.min, out.min);
    readVec3(address + vrc_aabb.max, out.max);
    return out;
}

export function readInstance(address: number, instances: Instances): Instance | null {
    const index = heap.getUint32(address + vrc_instance.index, true);
    const instance = index < instances.length ? instances[index] : null;
    return instance?.generation === heap.getInt32(address + vrc_instance.generation, true) ? instance : null;
}

export function readHit(address: number, instances: Instances, out: Hit = new Hit()): Hit {
    if (!(out instanceof Hit)) throw invalid('out', 'a Hit');
    const memory = heap;
    out.t = memory.getFloat32(address + vrc_hit.t, true);
    copyVec3(address + vrc_hit.position, out.position);
    copyVec3(address + vrc_hit.normal, out.normal);
    copyVec3(address + vrc_hit.face_normal, out.faceNormal);
    out.triangle = memory.getInt32(address + vrc_hit.triangle, true);
    out.instance = readInstance(address + vrc_hit.instance, instances);
    out.u = memory.getFloat32(address + vrc_hit.u, true);
    out.v = memory.getFloat32(address + vrc_hit.v, true);
    out.backFace = memory.getInt32(address + vrc_hit.back_face, true) !== 0;
    return out;
}

function readContact(address: number, instances: Instances, out: Contact = new Contact()): Contact {
    if (!(out instanceof Contact)) throw invalid('out', 'an array of Contacts');
    out.depth = heap.getFloat32(address + vrc_contact.depth, true);
    copyVec3(address + vrc_contact.position, out.position);
    copyVec3(address + vrc_contact.normal, out.normal);
    copyVec3(address + vrc_contact.face_normal, out.faceNormal);
    out.triangle = heap.getInt32(address + vrc_contact.triangle, true);
    out.instance = readInstance(address + vrc_contact.instance, instances);
    return out;
}

export function readReport(address: number, instances: Instances, out: WalkerReport): void {
    const memory = heap, capsule = address + vrc_walker_report.capsule;
    copyVec3(address + vrc_walker_report.position, out.position);
    copyVec3(address + vrc_walker_report.eye, out.eye);
    copyVec3(address + vrc_walker_report.velocity, out.velocity);
    copyVec3(capsule + vrc_capsule.a, out.capsule.start);
    copyVec3(capsule + vrc_capsule.b, out.capsule.end);
    out.capsule.radius = memory.getFloat32(capsule + vrc_capsule.radius, true);
    copyVec3(address + vrc_walker_report.ground_normal, out.groundNormal);
    out.ground = readInstance(address + vrc_walker_report.ground, instances);
    out.groundTriangle = memory.getInt32(address + vrc_walker_report.ground_triangle, true);
    out.turn = memory.getFloat32(address + vrc_walker_report.turn, true);
    out.grounded = memory.getUint8(address + vrc_walker_report.grounded) !== 0;
    out.crouched = memory.getUint8(address + vrc_walker_report.crouched) !== 0;
    out.crushed = memory.getUint8(address + vrc_walker_report.crushed) !== 0;
    out.landingSpeed = memory.getFloat32(address + vrc_walker_report.landing_speed, true);
    copyVec3(address + vrc_walker_report.ground_velocity, out.groundVelocity);
    copyVec3(address + vrc_walker_report.momentum, out.momentum);
    copyVec3(address + vrc_walker_report.up, out.up);
}

interface Item<T> {
    size: number;
    /** Null leaves the item out. */
    read: (address: number, instances: Instances, out?: T) => T | null;
}

export const HITS: Item<Hit> = { size: vrc_hit.sizeof, read: readHit };
export const CONTACTS: Item<Contact> = { size: vrc_contact.sizeof, read: readContact };
export const INSTANCES: Item<Instance> = { size: vrc_instance.sizeof, read: readInstance };

/** Runs a query that writes a list, and runs it again with more room if the list was cut short. */
export function readList<T>(
    query: (...args: ListArguments) => number, a: number, b: number, filter: number, item: Item<T>,
    instances: Instances, out: T[] = [],
): T[] {
    if (!Array.isArray(out)) throw invalid('out', 'an array');
    let count = query(a, b, filter, At.LIST, Math.floor((At.END - At.LIST) / item.size), At.RESULT);
    rethrow();
    const total = heap.getUint32(At.RESULT, true);
    const address = total > count ? allocate(total * item.size) : At.LIST;
    try {
        if (address !== At.LIST) count = query(a, b, filter, address, total, 0);
        rethrow();
        let length = 0;
        for (let i = 0; i < count; i++) {
            const result = item.read(address + i * item.size, instances, out[length]);
            if (result) out[length++] = result;
        }
        if (out.length !== length) out.length = length;
        return out;
    } finally {
        if (address !== At.LIST) native.free(address);
    }
}
