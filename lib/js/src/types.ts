// The shapes of arguments. The three.js classes that are named fit as they are.

/** A point or a direction. A THREE.Vector3 is one, and can copy() one. */
export interface Vec3 { x: number; y: number; z: number }

/** An object with x, y and z, or an array of three numbers. */
export type Vec3Like = Readonly<Vec3> | ArrayLike<number>;

/** A THREE.Quaternion, or an array of x, y, z and w. */
export type QuaternionLike = Readonly<Vec3 & { w: number }> | ArrayLike<number>;

/** A THREE.Matrix4, or 16 numbers in column-major order: the translation is at 12, 13 and 14. */
export type MatrixLike = { readonly elements: ArrayLike<number> } | ArrayLike<number>;

/**
 * The points origin + t * direction, for t from tMin (0) to tMax (Infinity). The direction may have any length.
 * A THREE.Ray fits. So does a THREE.Raycaster, whose near and far count, and whose layers do not.
 */
export type Ray =
    | { origin: Vec3Like; direction: Vec3Like; tMin?: number; tMax?: number }
    | { ray: { origin: Vec3Like; direction: Vec3Like }; near: number; far: number };

/** A THREE.Sphere fits. */
export interface Sphere { center: Vec3Like; radius: number }

/** All points within a radius of a segment. The Capsule of three/addons fits. */
export interface Capsule { start: Vec3Like; end: Vec3Like; radius: number }

/** An axis-aligned box, such as a THREE.Box3, or an oriented one. */
export type Box =
    | { min: Vec3Like; max: Vec3Like }
    | { center: Vec3Like; halfSize: Vec3Like; rotation?: QuaternionLike };

/** An axis-aligned bounding box. It is empty if min exceeds max. A THREE.Box3 fits. */
export interface Bounds { min: Vec3; max: Vec3 }

/** The parabola of a teleport pointer: origin + t * velocity - t * t * gravity / 2 * up, for `duration` seconds. */
export interface Arc { origin: Vec3Like; velocity: Vec3Like; gravity: number; duration: number }

/** A THREE.BufferGeometry, or three numbers for each vertex and, if indexed, three indices for each triangle. */
export type Geometry =
    | { attributes: object; index?: object | null; drawRange?: { start: number; count: number } }
    | { positions: ArrayLike<number>; indices?: ArrayLike<number> | null };

/** A geometry with its transform. A THREE.Mesh or InstancedMesh fits, and its matrixWorld is updated first. */
export type Part = { geometry: Geometry; transform?: MatrixLike } | { geometry: Geometry; matrixWorld: MatrixLike };
