import {
    checkNonNegative, checkOptions, flag, layerBits, writeBox, writeCapsule, writeMatrix, writeRay, writeSphere,
    writeVec3,
} from './arguments.js';
import { type BatchHits, castBatch, type RayBatch } from './batch.js';
import { rethrow } from './callbacks.js';
import { invalid } from './error.js';
import { type Filter, writeFilter } from './filter.js';
import { Instance, type InstanceOptions, type SceneState } from './instance.js';
import { VRC, vrc_instance_desc } from './layout.js';
import { Mesh } from './mesh.js';
import type { Native } from './native.js';
import { CONTACTS, HITS, readBounds, readHit, readList } from './read.js';
import type { Contact, Hit } from './results.js';
import { beginDesc, check, checkStatus, created, disposed, enter, heap, native } from './runtime.js';
import { At } from './scratch.js';
import type { Bounds, Box, Capsule, MatrixLike, Ray, Sphere, Vec3Like } from './types.js';

/**
 * A set of instances, and the queries on them. A query that finds nothing returns null. A query that is given
 * `out` fills and returns it, and makes no garbage.
 */
export class Scene {
    readonly #state: SceneState;

    constructor() {
        enter();
        this.#state = { handle: created(native.vrc_scene_create(0, At.RESULT, At.ERROR)), instances: [] };
    }

    /** @internal */
    static stateOf(scene: Scene): SceneState {
        if (!(scene instanceof Scene && #state in scene)) throw invalid('scene', 'a Scene of this copy of vrcollide');
        if (!scene.#state.handle) throw disposed('scene');
        return scene.#state;
    }

    /** Read it after the arguments, because reading those can run the user's getters. */
    get #handle(): number {
        const { handle } = this.#state;
        if (!handle) throw disposed('scene');
        return handle;
    }

    get instanceCount(): number {
        return native.vrc_scene_instance_count(this.#handle);
    }

    bounds(): Bounds;
    bounds<T extends Bounds>(out: T): T;
    bounds(out?: Bounds): Bounds {
        enter();
        native.vrc_scene_bounds(At.RESULT, this.#handle);
        return readBounds(At.RESULT, out);
    }

    /** Adds an instance of a mesh. The scene keeps the mesh alive, so the mesh may then be disposed. */
    add(mesh: Mesh, options: InstanceOptions = {}): Instance {
        enter();
        checkOptions(options, 'options', ['transform', 'layers', 'sensor', 'oneWay', 'userData']);
        const { transform, layers = 1, sensor, oneWay, userData } = options;
        const flags = flag(sensor, VRC.INSTANCE_SENSOR, 'sensor') | flag(oneWay, VRC.INSTANCE_ONE_WAY, 'oneWay');
        layerBits(layers);
        if (transform !== undefined) writeMatrix(transform);
        const matrix = transform === undefined ? 0 : At.MATRIX, cMesh = Mesh.handleOf(mesh);
        check(native.vrc_scene_check_transform(cMesh, matrix, At.ERROR));
        beginDesc(At.DESC, vrc_instance_desc.sizeof);
        heap.setUint32(At.DESC + vrc_instance_desc.transform, matrix, true);
        heap.setUint32(At.DESC + vrc_instance_desc.flags, flags, true);
        checkStatus(native.vrc_scene_add_with(this.#handle, cMesh, At.DESC, At.RESULT), 'cannot add an instance');
        const instance = new Instance(this.#state, flags);
        this.#state.instances[instance.index] = instance;
        instance.userData = userData;
        if (layers !== 1) instance.layers = layers;
        return instance;
    }

    /** Moves an instance as a platform or a door: it carries and pushes walkers at their next step. */
    move(instance: Instance, transform: MatrixLike): void {
        enter();
        this.#place(native.vrc_scene_move, instance, transform);
    }

    /** Sets an instance's transform. It neither carries nor pushes. */
    teleport(instance: Instance, transform: MatrixLike): void {
        enter();
        this.#place(native.vrc_scene_teleport, instance, transform);
    }

    #place(edit: Native['vrc_scene_move'], instance: Instance, transform: MatrixLike): void {
        writeMatrix(transform);
        const scene = this.#handle;
        Instance.select(instance, this.#state);
        const status = edit(scene, At.INSTANCE, At.MATRIX);
        if (status === VRC.OK) return;
        Instance.select(instance, this.#state);
        check(native.vrc_scene_check_transform(native.vrc_scene_mesh(scene, At.INSTANCE), At.MATRIX, At.ERROR));
        checkStatus(status, 'cannot move the instance');
    }

    remove(instance: Instance): void {
        enter();
        const scene = this.#handle;
        Instance.select(instance, this.#state);
        checkStatus(native.vrc_scene_remove(scene, At.INSTANCE), 'cannot remove the instance');
        this.#state.instances[instance.index] = null;
    }

    /** Finds a ray's closest hit. It is watertight: no ray passes between triangles that share an edge. */
    castRay(ray: Ray, filter?: Filter | null, out?: Hit): Hit | null {
        enter();
        writeRay(ray);
        const cFilter = writeFilter(filter, this.#state);
        return this.#hit(native.vrc_scene_cast_ray(this.#handle, At.SHAPE, cFilter, At.RESULT), out);
    }

    /** Whether a ray hits anything, as for a line of sight. It is faster than castRay(). */
    blocksRay(ray: Ray, filter?: Filter | null): boolean {
        enter();
        writeRay(ray);
        return this.#test(native.vrc_scene_blocks_ray, filter);
    }

    /** Finds all of a ray's hits, nearest first. */
    castRayAll(ray: Ray, filter?: Filter | null, out?: Hit[]): Hit[] {
        enter();
        writeRay(ray);
        const cFilter = writeFilter(filter, this.#state), { instances } = this.#state;
        return readList(native.vrc_scene_cast_ray_all, this.#handle, At.SHAPE, cFilter, HITS, instances, out);
    }

    /** Finds the closest hits of many rays. It is faster than single calls. */
    castRays(rays: RayBatch, filter?: Filter | null, out?: BatchHits): BatchHits {
        enter();
        return castBatch(this.#state, rays, filter, out);
    }

    /** Finds the first hit of a sphere that moves by `motion`. One that starts overlapping hits at t = 0. */
    sweepSphere(sphere: Sphere, motion: Vec3Like, filter?: Filter | null, out?: Hit): Hit | null {
        enter();
        writeSphere(sphere);
        return this.#sweep(native.vrc_scene_sweep_sphere, motion, filter, out);
    }

    sweepCapsule(capsule: Capsule, motion: Vec3Like, filter?: Filter | null, out?: Hit): Hit | null {
        enter();
        writeCapsule(capsule);
        return this.#sweep(native.vrc_scene_sweep_capsule, motion, filter, out);
    }

    /** The box does not rotate. Where a face or an edge hits flat, the position is one of the points that touch. */
    sweepBox(box: Box, motion: Vec3Like, filter?: Filter | null, out?: Hit): Hit | null {
        enter();
        writeBox(box);
        return this.#sweep(native.vrc_scene_sweep_obb, motion, filter, out);
    }

    /** Finds the closest point of any surface within `maxDistance`. The hit's t is the distance. */
    closestPoint(point: Vec3Like, maxDistance = Infinity, filter?: Filter | null, out?: Hit): Hit | null {
        enter();
        checkNonNegative(maxDistance, 'maxDistance');
        writeVec3(At.VECTOR, point, 'point');
        const cFilter = writeFilter(filter, this.#state);
        return this.#hit(native.vrc_scene_closest_point(this.#handle, At.VECTOR, maxDistance, cFilter, At.RESULT), out);
    }

    /** Whether a sphere touches any surface or is inside a solid. */
    overlapsSphere(sphere: Sphere, filter?: Filter | null): boolean {
        enter();
        writeSphere(sphere);
        return this.#test(native.vrc_scene_overlaps_sphere, filter);
    }

    overlapsCapsule(capsule: Capsule, filter?: Filter | null): boolean {
        enter();
        writeCapsule(capsule);
        return this.#test(native.vrc_scene_overlaps_capsule, filter);
    }

    overlapsBox(box: Box, filter?: Filter | null): boolean {
        enter();
        writeBox(box);
        return this.#test(native.vrc_scene_overlaps_obb, filter);
    }

    /** A contact for each triangle that a sphere touches, deepest first. A solid that it is inside gives one. */
    sphereContacts(sphere: Sphere, filter?: Filter | null, out?: Contact[]): Contact[] {
        enter();
        writeSphere(sphere);
        return this.#contacts(native.vrc_scene_sphere_contacts, filter, out);
    }

    capsuleContacts(capsule: Capsule, filter?: Filter | null, out?: Contact[]): Contact[] {
        enter();
        writeCapsule(capsule);
        return this.#contacts(native.vrc_scene_capsule_contacts, filter, out);
    }

    boxContacts(box: Box, filter?: Filter | null, out?: Contact[]): Contact[] {
        enter();
        writeBox(box);
        return this.#contacts(native.vrc_scene_obb_contacts, filter, out);
    }

    /** Frees the scene and removes its instances. */
    dispose(): void {
        enter();
        native.vrc_scene_destroy(this.#state.handle);
        this.#state.handle = 0;
        this.#state.instances.length = 0;
    }

    #hit(found: number, out?: Hit): Hit | null {
        rethrow();
        return found ? readHit(At.RESULT, this.#state.instances, out) : null;
    }

    #test(query: Native['vrc_scene_blocks_ray'], filter?: Filter | null): boolean {
        const cFilter = writeFilter(filter, this.#state);
        const found = query(this.#handle, At.SHAPE, cFilter);
        rethrow();
        return found !== 0;
    }

    #sweep(query: Native['vrc_scene_sweep_sphere'], motion: Vec3Like, filter?: Filter | null, out?: Hit): Hit | null {
        writeVec3(At.VECTOR, motion, 'motion');
        const cFilter = writeFilter(filter, this.#state);
        return this.#hit(query(this.#handle, At.SHAPE, At.VECTOR, cFilter, At.RESULT), out);
    }

    #contacts(query: Native['vrc_scene_obb_contacts'], filter?: Filter | null, out?: Contact[]): Contact[] {
        const cFilter = writeFilter(filter, this.#state);
        return readList(query, this.#handle, At.SHAPE, cFilter, CONTACTS, this.#state.instances, out);
    }
}
