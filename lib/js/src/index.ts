export { BatchHits, type RayBatch } from './batch.js';
export { type Status, VrcError } from './error.js';
export type { Filter } from './filter.js';
export { findFloorRegions, type FloorOptions, type FloorRegion } from './floor.js';
export type { Instance, InstanceOptions } from './instance.js';
export { Mesh, type MeshOptions } from './mesh.js';
export { Contact, Hit, Landing, type WalkerReport } from './results.js';
export { init } from './runtime.js';
export { Scene } from './scene.js';
export type {
    Arc, Bounds, Box, Capsule, Geometry, MatrixLike, Part, QuaternionLike, Ray, Sphere, Vec3, Vec3Like,
} from './types.js';
export type { WalkerSettings } from './walker-settings.js';
export { Walker, type WalkerInput, type WalkerOptions } from './walker.js';

declare const PACKAGE_VERSION: string; // The build defines it from package.json.

/** The version of the package, which is that of the C library in it. */
export const version: string = PACKAGE_VERSION;
