import { checkNonNegative, checkOptions } from './arguments.js';
import { VRC, vrc_walker_desc } from './layout.js';
import { beginDesc, heap } from './runtime.js';
import { At } from './scratch.js';

/** A walker's size and limits, in metres, seconds and radians. */
export interface WalkerSettings {
    /** By default 0.3. */
    radius?: number;
    /** End to end, and at least twice the radius. By default 1.8. */
    height?: number;
    /** The highest step up or down. By default 0.35. */
    stepHeight?: number;
    /** The steepest ground that it can stand on. By default pi / 4. */
    maxSlope?: number;
    /** By default 0.6 of the height. */
    crouchHeight?: number;
    /** By default 0.92 of the height. */
    eyeHeight?: number;
    /** Downwards. By default 9.81. */
    gravity?: number;
    /** How fast a launch slows on the ground and in flight. By default twice the gravity. */
    braking?: number;
    /** The same in a jump or a fall. By default 0. */
    airBraking?: number;
}

const MEMBERS: [keyof WalkerSettings, number][] = [
    ['radius', vrc_walker_desc.radius],
    ['height', vrc_walker_desc.height],
    ['stepHeight', vrc_walker_desc.step_height],
    ['maxSlope', vrc_walker_desc.max_slope],
    ['crouchHeight', vrc_walker_desc.crouch_height],
    ['eyeHeight', vrc_walker_desc.eye_height],
    ['gravity', vrc_walker_desc.gravity],
    ['braking', vrc_walker_desc.braking],
];

/** @internal In C a zero selects the default, so the smallest float stands for a zero that is meant. */
export function writeSetting(address: number, value: number | undefined, name: string): void {
    if (value === undefined) return;
    checkNonNegative(value, name);
    heap.setFloat32(address, Math.max(value, 2 ** -126), true);
}

/** @internal Writes At.WALKER_DESC. */
export function writeSettings(settings: WalkerSettings, ...otherMembers: string[]): void {
    checkOptions(settings, "a walker's settings", [...otherMembers, ...MEMBERS.map(([name]) => name), 'airBraking']);
    beginDesc(At.WALKER_DESC, vrc_walker_desc.sizeof);
    for (const [name, offset] of MEMBERS) writeSetting(At.WALKER_DESC + offset, settings[name], name);
    if (settings.airBraking !== 0)
        writeSetting(At.WALKER_DESC + vrc_walker_desc.air_braking, settings.airBraking, 'airBraking');
    const flags = (settings.stepHeight === 0 ? VRC.WALKER_NO_STEPS : 0)
        | (settings.gravity === 0 ? VRC.WALKER_NO_GRAVITY : 0);
    heap.setUint32(At.WALKER_DESC + vrc_walker_desc.flags, flags, true);
}
