import { checkOptions, flag, layerBits } from './arguments.js';
import { callbacks } from './callbacks.js';
import { invalid } from './error.js';
import { Instance, type SceneState } from './instance.js';
import { VRC, vrc_filter } from './layout.js';
import { beginDesc, heap, native } from './runtime.js';
import { At } from './scratch.js';

/** Selects what a query or a walker meets. By default that is everything but sensors. */
export interface Filter {
    /** Passes the instances that share a bit with this mask. Zero passes none. */
    layers?: number;
    /** An instance to skip. */
    ignore?: Instance | null;
    /** The only instance to test. */
    only?: Instance | null;
    /** Back-face culling. Walkers ignore it. */
    frontFaces?: boolean;
    /** Lets a swept shape leave a surface that it touches, or slide along it. Walkers ignore it. */
    ignoreLeaving?: boolean;
    /** Passes sensors too. Walkers ignore it. */
    sensors?: boolean;
    /**
     * Returns whether a triangle counts. It may get one twice, and in any order. Walker.touching() gives it -1.
     * It may read an instance's properties, but cannot query, edit or dispose anything.
     */
    accept?: ((instance: Instance, triangle: number) => boolean) | null;
}

const MEMBERS: (keyof Filter)[] = ['layers', 'ignore', 'only', 'frontFaces', 'ignoreLeaving', 'sensors', 'accept'];

const acceptNothing = () => false;

/** @internal Returns the address of the C filter, or zero for none. */
export function writeFilter(filter: Filter | null | undefined, scene: SceneState): number {
    return filter == null ? 0 : writeMembers(filter, scene);
}

function writeMembers(filter: Filter, scene: SceneState): number {
    checkOptions(filter, 'filter', MEMBERS);
    if (filter instanceof Instance) throw invalid('an instance', 'given as { ignore: instance } or { only: instance }');
    // In C a mask of zero passes all.
    const { layers, ignore, only } = filter, accept = layers === 0 ? acceptNothing : filter.accept;
    const flags = flag(filter.frontFaces, VRC.FILTER_FRONT_FACES, 'frontFaces')
        | flag(filter.ignoreLeaving, VRC.FILTER_IGNORE_LEAVING, 'ignoreLeaving')
        | flag(filter.sensors, VRC.FILTER_SENSORS, 'sensors');
    beginDesc(At.FILTER, vrc_filter.sizeof);
    heap.setUint32(At.FILTER + vrc_filter.flags, flags, true);
    if (layers !== undefined) heap.setInt32(At.FILTER + vrc_filter.layers, layerBits(layers), true);
    if (ignore != null) Instance.write(At.FILTER + vrc_filter.ignore, ignore, scene);
    if (only != null) Instance.write(At.FILTER + vrc_filter.only, only, scene);
    if (accept != null) {
        if (typeof accept !== 'function') throw invalid('accept', 'a function');
        callbacks.accept = accept;
        callbacks.instances = scene.instances;
        heap.setUint32(At.FILTER + vrc_filter.accept, native.js_accept_pointer(), true);
    }
    return At.FILTER;
}
