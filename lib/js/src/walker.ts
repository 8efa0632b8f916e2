import { checkNonNegative, checkOptions, flag, Limit, writeArc, writeSphere, writeVec3 } from './arguments.js';
import { rethrow } from './callbacks.js';
import { invalid, VrcError } from './error.js';
import { type Filter, writeFilter } from './filter.js';
import type { Instance, SceneState } from './instance.js';
import { VRC, vrc_landing, vrc_walker_desc, vrc_walker_input, vrc_walker_state } from './layout.js';
import { CONTACTS, INSTANCES, type Instances, readHit, readList, readReport, readVec3 } from './read.js';
import { type Contact, Landing, WalkerReport } from './results.js';
import { beginDesc, check, checkStatus, created, disposed, enter, heap, native } from './runtime.js';
import { Scene } from './scene.js';
import { At } from './scratch.js';
import type { Arc, Sphere, Vec3, Vec3Like } from './types.js';
import { type WalkerSettings, writeSettings } from './walker-settings.js';

export interface WalkerOptions extends WalkerSettings {
    /** The capsule's lowest point. By default the origin. */
    position?: Vec3Like;
}

/** The player's input for one step. */
export interface WalkerInput {
    /** In m/s, with no acceleration. Its vertical part counts only in flight. */
    velocity?: Vec3Like;
    /** If positive, a grounded walker jumps at this speed. */
    jumpSpeed?: number;
    /** Without it, the walker stands up as soon as there is headroom. */
    crouch?: boolean;
    /** No gravity, as on a ladder or in water. */
    fly?: boolean;
    /** Selects what is solid. */
    filter?: Filter | null;
}

const INPUT_MEMBERS: (keyof WalkerInput)[] = ['velocity', 'jumpSpeed', 'crouch', 'fly', 'filter'];
const NO_INSTANCES: Instances = [];

function writeInput(input: WalkerInput, scene: SceneState): number {
    checkOptions(input, 'input', INPUT_MEMBERS);
    beginDesc(At.DESC, vrc_walker_input.sizeof);
    if (input.velocity !== undefined) writeVec3(At.DESC + vrc_walker_input.velocity, input.velocity, 'velocity');
    if ('jumpSpeed' in input && input.jumpSpeed !== undefined) {
        if (!(typeof input.jumpSpeed === 'number' && Math.abs(input.jumpSpeed) <= Limit.COORDINATE))
            throw invalid('jumpSpeed', 'a number within 1e18');
        heap.setFloat32(At.DESC + vrc_walker_input.jump_speed, input.jumpSpeed, true);
    }
    heap.setUint32(At.DESC + vrc_walker_input.crouch, flag(input.crouch, 1, 'crouch'), true);
    heap.setUint32(At.DESC + vrc_walker_input.flags, flag(input.fly, VRC.WALKER_INPUT_FLY, 'fly'), true);
    heap.setUint32(At.DESC + vrc_walker_input.filter, writeFilter(input.filter, scene), true);
    return At.DESC;
}

function checkState(state: Uint8Array): void {
    if (!ArrayBuffer.isView(state) || state.BYTES_PER_ELEMENT !== 1 || state.length !== vrc_walker_state.sizeof)
        throw invalid("a walker's state", `a Uint8Array of ${vrc_walker_state.sizeof} bytes`);
}

function listContacts(walker: number, _b: number, _filter: number, items: number, capacity: number, total: number) {
    return native.vrc_walker_contacts(walker, items, capacity, total);
}

/**
 * A character controller: an upright capsule that walks, climbs steps, jumps, crouches and rides platforms. It never
 * passes through a wall. The same steps give the same bits on every system, also in the C library.
 */
export class Walker {
    #pointer: number;
    /** The scene of the last step or restore. A teleport clears it. */
    #scene: SceneState | null = null;
    readonly #report = new WalkerReport();

    /** The walker is in the air until its first step. */
    constructor(options: WalkerOptions = {}) {
        enter();
        writeSettings(options, 'position');
        if (options.position !== undefined)
            writeVec3(At.WALKER_DESC + vrc_walker_desc.position, options.position, 'position');
        this.#pointer = created(native.vrc_walker_create(At.WALKER_DESC, At.RESULT, At.ERROR));
        this.#updateReport();
    }

    get #handle(): number {
        if (!this.#pointer) throw disposed('walker');
        return this.#pointer;
    }

    /** The result of the last step. It is one object, which is updated in place. */
    get report(): Readonly<WalkerReport> {
        return this.#report;
    }

    #updateReport(): void {
        const address = native.vrc_walker_get_report(this.#pointer) >>> 0;
        readReport(address, this.#scene?.instances ?? NO_INSTANCES, this.#report);
    }

    /** Advances by `dt` seconds, and returns the report. In another scene than before, it starts from rest. */
    step(scene: Scene, input: WalkerInput | null, dt: number): Readonly<WalkerReport> {
        enter();
        if (!(typeof dt === 'number' && dt >= 0 && dt <= Limit.COORDINATE))
            throw invalid('dt', 'seconds, zero or more');
        const state = Scene.stateOf(scene);
        const cInput = input == null ? 0 : writeInput(input, state);
        // A new scene can have the address of a disposed one, so the library cannot tell that its cache is stale.
        if (this.#scene !== state && this.#scene) this.teleport(this.#report.position);
        checkStatus(native.vrc_walker_step(this.#handle, state.handle, cInput, dt), 'cannot step');
        this.#scene = state;
        this.#updateReport();
        rethrow();
        return this.#report;
    }

    /** Changes the size and the limits from the next step on. What is left out returns to its default. */
    configure(settings: WalkerSettings): void {
        enter();
        writeSettings(settings);
        check(native.vrc_walker_configure(this.#handle, At.WALKER_DESC, At.ERROR));
        this.#updateReport();
    }

    /** Sets the capsule's lowest point. The walker is then at rest, and in the air until its next step. */
    teleport(position: Vec3Like): void {
        enter();
        writeVec3(At.VECTOR, position, 'position');
        checkStatus(native.vrc_walker_teleport(this.#handle, At.VECTOR), 'the position is beyond 1e9');
        this.#scene = null;
        this.#updateReport();
    }

    /** Replaces the momentum, for jump pads, double jumps and knock-back. */
    launch(velocity: Vec3Like): void {
        enter();
        writeVec3(At.VECTOR, velocity, 'velocity');
        checkStatus(native.vrc_walker_launch(this.#handle, At.VECTOR), 'cannot launch');
        this.#updateReport();
    }

    /** Sets the up direction, which is +y at first. Gravity and the capsule follow it. */
    setUp(up: Vec3Like): void {
        enter();
        writeVec3(At.VECTOR, up, 'up');
        checkStatus(native.vrc_walker_set_up(this.#handle, At.VECTOR), 'up is zero');
        this.#updateReport();
    }

    /** What the walker pressed on in its last step: its ground, and then walls and ceilings. */
    contacts(out?: Contact[]): Contact[] {
        enter();
        return readList(listContacts, this.#handle, 0, 0, CONTACTS, this.#scene?.instances ?? NO_INSTANCES, out);
    }

    /** The instances, sensors among them, that it touched or was inside anywhere along its last step. */
    touching(scene: Scene, filter?: Filter | null, out?: Instance[]): Instance[] {
        enter();
        const state = Scene.stateOf(scene), cFilter = writeFilter(filter, state), { handle, instances } = state;
        return readList(native.vrc_walker_touching, this.#handle, handle, cFilter, INSTANCES, instances, out);
    }

    /** Saves all that steps change, in 256 bytes that the C library reads too. Call it before the scene is edited. */
    save(out: Uint8Array = new Uint8Array(vrc_walker_state.sizeof)): Uint8Array {
        enter();
        checkState(out);
        checkStatus(native.vrc_walker_save(this.#handle, At.LIST), 'cannot save');
        for (let i = 0; i < vrc_walker_state.sizeof; i++) out[i] = heap.getUint8(At.LIST + i);
        return out;
    }

    /** Restores a state. The settings, and the instances of the scene, must be as they were at the save. */
    restore(scene: Scene, state: Uint8Array): void {
        enter();
        checkState(state);
        for (let i = 0; i < vrc_walker_state.sizeof; i++) heap.setUint8(At.LIST + i, state[i]);
        const sceneState = Scene.stateOf(scene);
        const status = native.vrc_walker_restore(this.#handle, sceneState.handle, At.LIST);
        if (status === VRC.ERROR_FORMAT) throw new VrcError('FORMAT', 'the state is damaged, or not of such a walker');
        checkStatus(status, 'cannot restore the state');
        this.#scene = sceneState;
        this.#updateReport();
    }

    /**
     * Whether the walker could stand at a point on the ground, or within about one radius of it.
     * If so, `place` gets the position for teleport().
     */
    canStand(scene: Scene, point: Vec3Like, filter?: Filter | null, place?: Vec3): boolean {
        enter();
        writeVec3(At.VECTOR, point, 'point');
        const state = Scene.stateOf(scene), cFilter = writeFilter(filter, state);
        const found = native.vrc_walker_can_stand(this.#handle, state.handle, At.VECTOR, cFilter, At.RESULT);
        rethrow();
        if (found && place !== undefined) readVec3(At.RESULT, place);
        return found !== 0;
    }

    /** Finds a spawn point in an unknown level, with thousands of raycasts. */
    findPlace(scene: Scene, filter?: Filter | null, out?: Vec3): Vec3 | null {
        enter();
        const state = Scene.stateOf(scene), cFilter = writeFilter(filter, state);
        const found = native.vrc_walker_find_place(this.#handle, state.handle, cFilter, At.RESULT);
        rethrow();
        return found ? readVec3(At.RESULT, out) : null;
    }

    /** Casts a teleport arc to its first hit. An arc from a hand that is held through a wall is refused. */
    castArc(scene: Scene, arc: Arc, filter?: Filter | null, out: Landing = new Landing()): Landing {
        enter();
        if (!(out instanceof Landing)) throw invalid('out', 'a Landing');
        writeArc(arc);
        const state = Scene.stateOf(scene), cFilter = writeFilter(filter, state);
        // The library leaves the landing unwritten if it refuses the arc as a whole.
        heap.setFloat32(At.RESULT + vrc_landing.place, NaN, true);
        const canStand = native.vrc_walker_cast_arc(this.#handle, state.handle, At.SHAPE, cFilter, At.RESULT);
        rethrow();
        if (Number.isNaN(heap.getFloat32(At.RESULT + vrc_landing.place, true))) throw invalid('arc', 'within range');
        out.canStand = canStand !== 0;
        readVec3(At.RESULT + vrc_landing.place, out.place);
        readHit(At.RESULT + vrc_landing.hit, state.instances, out.hit);
        return out;
    }

    /**
     * How deep a tracked head is in or behind a wall, for fading the view. It is zero for a free head.
     * `allowed` gets the centre at which the head would have stopped.
     */
    headDepth(scene: Scene, head: Sphere, filter?: Filter | null, allowed?: Vec3): number {
        enter();
        writeSphere(head);
        const state = Scene.stateOf(scene), cFilter = writeFilter(filter, state);
        const depth = native.vrc_walker_head_depth(this.#handle, state.handle, At.SHAPE, cFilter, At.RESULT);
        rethrow();
        if (allowed !== undefined) readVec3(At.RESULT, allowed);
        return depth;
    }

    /** A third-person camera's position: where a sphere from the walker's head towards `wanted` stops. */
    followCamera(scene: Scene, wanted: Sphere, filter?: Filter | null, out?: Vec3): Vec3 {
        enter();
        writeSphere(wanted);
        const state = Scene.stateOf(scene), cFilter = writeFilter(filter, state);
        native.vrc_walker_follow_camera(At.RESULT, this.#handle, state.handle, At.SHAPE, cFilter);
        rethrow();
        return readVec3(At.RESULT, out);
    }

    /** Moves from `previous` towards followCamera(). The lag falls to 1 / e in `timeConstant` seconds. */
    smoothCamera(
        scene: Scene, wanted: Sphere, filter: Filter | null, previous: Vec3Like, timeConstant: number, dt: number,
        out?: Vec3,
    ): Vec3 {
        enter();
        checkNonNegative(timeConstant, 'timeConstant');
        checkNonNegative(dt, 'dt');
        writeSphere(wanted);
        writeVec3(At.VECTOR, previous, 'previous');
        const state = Scene.stateOf(scene), cFilter = writeFilter(filter, state);
        native.vrc_walker_smooth_camera(
            At.RESULT, this.#handle, state.handle, At.SHAPE, cFilter, At.VECTOR, timeConstant, dt);
        rethrow();
        return readVec3(At.RESULT, out);
    }

    dispose(): void {
        enter();
        native.vrc_walker_destroy(this.#pointer);
        this.#pointer = 0;
        this.#scene = null;
    }
}
