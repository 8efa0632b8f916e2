import {
    checkNonNegative, checkOptions, flag, isArray, writeBox, writeCapsule, writeSphere, writeVec3,
} from './arguments.js';
import { invalid } from './error.js';
import { type Arrays, positionsOf, sourceOf, sourcesOf, withArrays } from './geometry.js';
import { VRC, vrc_mesh_desc } from './layout.js';
import { readBounds } from './read.js';
import { beginDesc, created, disposed, enter, heap, native, withBlock } from './runtime.js';
import { At } from './scratch.js';
import type { Bounds, Box, Capsule, Geometry, Part, Sphere, Vec3Like } from './types.js';

export interface MeshOptions {
    /** The mesh has an inside. That needs consistent winding, and tolerates holes. */
    solid?: boolean;
}

/** Takes a new mesh from a static method to the constructor. */
class Built {
    constructor(readonly handle: number) {}
}

function adopt(status: number): Mesh {
    return new Mesh(new Built(created(status)) as unknown as Geometry);
}

function meshFlags(options: MeshOptions): number {
    checkOptions(options, 'options', ['solid']);
    return flag(options.solid, VRC.MESH_SOLID, 'solid');
}

function build(arrays: Arrays, flags: number): number {
    beginDesc(At.DESC, vrc_mesh_desc.sizeof);
    heap.setUint32(At.DESC + vrc_mesh_desc.vertex_count, arrays.vertices, true);
    heap.setUint32(At.DESC + vrc_mesh_desc.triangle_count, arrays.triangles, true);
    heap.setUint32(At.DESC + vrc_mesh_desc.positions, arrays.positions, true);
    heap.setUint32(At.DESC + vrc_mesh_desc.indices, arrays.indices, true);
    heap.setUint32(At.DESC + vrc_mesh_desc.flags, flags, true);
    return native.vrc_mesh_create(At.DESC, At.RESULT, At.ERROR);
}

/** Triangles with their BVH, or a solid. A mesh has its own copy of the data. Add it to a Scene to query it. */
export class Mesh {
    #handle: number;

    /** Builds a mesh of the triangles in a geometry's drawRange. Both sides of a triangle collide. */
    constructor(geometry: Geometry, options: MeshOptions = {}) {
        enter();
        const flags = meshFlags(options);
        this.#handle = geometry instanceof Built
            ? geometry.handle
            : created(withArrays([sourceOf(geometry)], (arrays) => build(arrays, flags)));
    }

    /**
     * Builds one mesh of many parts, which is the fastest form of a level. Triangles are numbered part by part.
     * In a mirrored part each triangle's last two vertices swap, so that its outside stays its front.
     */
    static merge(parts: Iterable<Part>, options: MeshOptions = {}): Mesh {
        enter();
        const flags = meshFlags(options);
        if (typeof parts?.[Symbol.iterator] !== 'function') throw invalid('parts', 'an array or another iterable');
        return adopt(withArrays([...parts].flatMap(sourcesOf), (arrays) => build(arrays, flags)));
    }

    /** A solid sphere, which is exactly round. */
    static sphere(sphere: Sphere): Mesh {
        enter();
        writeSphere(sphere);
        return adopt(native.vrc_mesh_create_sphere(At.SHAPE, 0, At.RESULT, At.ERROR));
    }

    /** A solid capsule, which is exactly round. */
    static capsule(capsule: Capsule): Mesh {
        enter();
        writeCapsule(capsule);
        return adopt(native.vrc_mesh_create_capsule(At.SHAPE, 0, At.RESULT, At.ERROR));
    }

    /** A solid box of 12 triangles. */
    static box(box: Box): Mesh {
        enter();
        writeBox(box);
        return adopt(native.vrc_mesh_create_box(At.SHAPE, 0, At.RESULT, At.ERROR));
    }

    /** The solid convex hull of all of a geometry's vertices, or of three numbers for each point. */
    static hull(points: Geometry | ArrayLike<number>): Mesh {
        enter();
        const positions = positionsOf(isArray(points) ? { positions: points } : points);
        return adopt(withArrays([sourceOf({ positions, indices: [] })], (arrays) =>
            native.vrc_mesh_create_hull(arrays.positions, arrays.vertices, 0, At.RESULT, At.ERROR)));
    }

    /** Loads what save() or the C library's vrc_mesh_save() wrote. The bytes need not be trusted. */
    static load(bytes: Uint8Array | ArrayBuffer): Mesh {
        enter();
        if (!ArrayBuffer.isView(bytes) && !(bytes instanceof ArrayBuffer))
            throw invalid('bytes', 'a Uint8Array or an ArrayBuffer');
        const source = ArrayBuffer.isView(bytes)
            ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
            : new Uint8Array(bytes);
        return withBlock(source.length, (address) => {
            new Uint8Array(heap.buffer, address, source.length).set(source);
            return adopt(native.vrc_mesh_load_memory(address, source.length, 0, At.RESULT, At.ERROR));
        });
    }

    /** @internal */
    static handleOf(mesh: Mesh): number {
        if (!(mesh instanceof Mesh && #handle in mesh)) throw invalid('mesh', 'a Mesh of this copy of vrcollide');
        if (!mesh.#handle) throw disposed('mesh');
        return mesh.#handle;
    }

    get triangleCount(): number {
        return native.vrc_mesh_triangle_count(Mesh.handleOf(this));
    }

    bounds(): Bounds;
    bounds<T extends Bounds>(out: T): T;
    bounds(out?: Bounds): Bounds {
        enter();
        native.vrc_mesh_bounds(At.RESULT, Mesh.handleOf(this));
        return readBounds(At.RESULT, out);
    }

    /** Whether a point, in the mesh's space, is inside a solid or on it. False for a mesh that has no inside. */
    contains(point: Vec3Like): boolean {
        enter();
        writeVec3(At.VECTOR, point, 'point');
        return native.vrc_mesh_contains(Mesh.handleOf(this), At.VECTOR) !== 0;
    }

    /** The distance from a point to the surface, negative inside a solid, and at most `maxDistance` in size. */
    signedDistance(point: Vec3Like, maxDistance = Infinity): number {
        enter();
        checkNonNegative(maxDistance, 'maxDistance');
        writeVec3(At.VECTOR, point, 'point');
        return native.vrc_mesh_signed_distance(Mesh.handleOf(this), At.VECTOR, maxDistance);
    }

    /** The mesh with its BVH, to store or to send from a worker. Loading is much faster than building. */
    save(): Uint8Array {
        enter();
        const mesh = Mesh.handleOf(this), size = native.vrc_mesh_save(mesh, 0, 0) >>> 0;
        return withBlock(size, (address) => {
            native.vrc_mesh_save(mesh, address, size);
            return new Uint8Array(heap.buffer, address, size).slice();
        });
    }

    /** Releases the mesh. Its instances keep working, and its memory is freed with the last of them. */
    dispose(): void {
        enter();
        native.vrc_mesh_destroy(this.#handle);
        this.#handle = 0;
    }
}
