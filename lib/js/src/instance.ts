import { flag, layerBits } from './arguments.js';
import { invalid, VrcError } from './error.js';
import { VRC, vrc_instance } from './layout.js';
import { checkStatus, enter, heap, native } from './runtime.js';
import { At } from './scratch.js';
import type { MatrixLike } from './types.js';

export interface InstanceOptions {
    /** It may scale, mirror and shear. By default the identity. */
    transform?: MatrixLike;
    layers?: number;
    sensor?: boolean;
    oneWay?: boolean;
    userData?: unknown;
}

/** @internal A scene's handle, which is zero after its disposal, and its instances by index. */
export interface SceneState {
    handle: number;
    readonly instances: (Instance | null)[];
}

/** A mesh with a transform in a scene. Scene.add() makes one. */
export class Instance {
    /** Anything of yours, such as the object that is drawn. */
    userData: unknown;
    readonly #scene: SceneState;
    readonly #index: number;
    readonly #generation: number;
    #layers = 1;
    #flags: number;

    /** @internal Takes the handle from At.RESULT. */
    constructor(scene: SceneState, flags: number) {
        this.#scene = scene;
        this.#flags = flags;
        this.#index = heap.getInt32(At.RESULT + vrc_instance.index, true);
        this.#generation = heap.getInt32(At.RESULT + vrc_instance.generation, true);
    }

    /** @internal Writes the handle of an instance that is or was in `scene`. */
    static write(address: number, instance: Instance, scene: SceneState): void {
        if (!(instance instanceof Instance && #scene in instance && instance.#scene === scene))
            throw invalid('the instance', 'one that this scene has made');
        heap.setInt32(address + vrc_instance.index, instance.#index, true);
        heap.setInt32(address + vrc_instance.generation, instance.#generation, true);
    }

    /** @internal Writes the handle of an instance that is in `scene` to At.INSTANCE. */
    static select(instance: Instance, scene: SceneState): void {
        Instance.write(At.INSTANCE, instance, scene);
        if (instance.removed) throw new VrcError('STALE_HANDLE', 'the instance has been removed');
    }

    /** @internal */
    get index(): number {
        return this.#index;
    }

    /** @internal */
    get generation(): number {
        return this.#generation;
    }

    /** Whether it has been removed, or its scene disposed. */
    get removed(): boolean {
        return this.#scene.instances[this.#index] !== this;
    }

    /** The 32 bits that Filter.layers is compared with; by default 1. Nothing meets an instance on no layer. */
    get layers(): number {
        return this.#layers >>> 0;
    }

    set layers(value: number) {
        enter();
        const layers = layerBits(value);
        Instance.select(this, this.#scene);
        checkStatus(native.vrc_scene_set_layers(this.#scene.handle, At.INSTANCE, layers), 'cannot set the layers');
        this.#layers = layers;
    }

    /** A trigger volume. Only Walker.touching() and a filter with `sensors` meet it. */
    get sensor(): boolean {
        return (this.#flags & VRC.INSTANCE_SENSOR) !== 0;
    }

    set sensor(value: boolean) {
        this.#setFlags(this.#flags & ~VRC.INSTANCE_SENSOR | flag(value, VRC.INSTANCE_SENSOR, 'sensor'));
    }

    /** Walkers meet only its front faces, and only from the front. */
    get oneWay(): boolean {
        return (this.#flags & VRC.INSTANCE_ONE_WAY) !== 0;
    }

    set oneWay(value: boolean) {
        this.#setFlags(this.#flags & ~VRC.INSTANCE_ONE_WAY | flag(value, VRC.INSTANCE_ONE_WAY, 'oneWay'));
    }

    #setFlags(flags: number): void {
        enter();
        Instance.select(this, this.#scene);
        checkStatus(native.vrc_scene_set_flags(this.#scene.handle, At.INSTANCE, BigInt(flags)), 'cannot set a flag');
        this.#flags = flags;
    }
}
