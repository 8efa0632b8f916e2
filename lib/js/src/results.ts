// The objects that queries fill. They are copies, and never alias the library's memory.
import type { Instance } from './instance.js';
import type { Vec3 } from './types.js';

/** @internal A class of its own, so that an engine stores its numbers unboxed whatever other code does. */
export class Vector implements Vec3 {
    x = 0;
    y = 0;
    z = 0;
}

/** The result of a raycast, a sweep or a closest-point query. Its vectors may be replaced by THREE.Vector3s. */
export class Hit {
    /** Rays: the ray's t. Sweeps: the fraction of the motion. Closest points: the distance. */
    t = 0;
    /** On the surface. */
    position: Vec3 = new Vector();
    /** Of unit length, from the surface towards the query. */
    normal: Vec3 = new Vector();
    /** The triangle's normal, on the query's side. At an edge it differs from `normal`. */
    faceNormal: Vec3 = new Vector();
    /** The triangle's index in its mesh, or -1 for an arc that hits nothing. */
    triangle = -1;
    instance: Instance | null = null;
    /** The barycentric weight of the triangle's second vertex. */
    u = 0;
    /** The barycentric weight of its third vertex. */
    v = 0;
    /** Whether the query is behind the triangle or inside the solid. */
    backFace = false;
}

/** A contact between a shape and a surface. Moving the shape by `depth` along `normal` separates them. */
export class Contact {
    depth = 0;
    /** On the surface. */
    position: Vec3 = new Vector();
    normal: Vec3 = new Vector();
    /** The triangle's normal, on the shape's side. */
    faceNormal: Vec3 = new Vector();
    triangle = -1;
    instance: Instance | null = null;
}

/** Where a teleport arc ends. */
export class Landing {
    /** Whether the walker may teleport to `place`. */
    canStand = false;
    /** Where the walker would stand, or the hit's position if it cannot. */
    place: Vec3 = new Vector();
    /** Its t is the arc's time. A miss has the arc's end, and no instance. */
    hit = new Hit();
}

/** The result of a walker's last step. */
export class WalkerReport {
    /** The capsule's lowest point. */
    readonly position: Readonly<Vec3> = new Vector();
    /** The camera's position. Its height is smoothed over steps and crouches. */
    readonly eye: Readonly<Vec3> = new Vector();
    /** The mean velocity over the step, with that of platforms and pushes. */
    readonly velocity: Readonly<Vec3> = new Vector();
    /** The body, at its current size. */
    readonly capsule: { start: Vec3; end: Vec3; radius: number } =
        { start: new Vector(), end: new Vector(), radius: 0 };
    /** In the air it is `up`. */
    readonly groundNormal: Readonly<Vec3> = new Vector();
    /** What the walker stands on. */
    ground: Instance | null = null;
    /** The triangle that it stands on, or -1. */
    groundTriangle = -1;
    /** The ground's yaw in the step, in radians. Add it to the camera's yaw. */
    turn = 0;
    grounded = false;
    crouched = false;
    /** Whether it has shrunk or cannot move, for lack of space. */
    crushed = false;
    /** How fast it came down on the ground in the step, or zero. */
    landingSpeed = 0;
    readonly groundVelocity: Readonly<Vec3> = new Vector();
    /** Its velocity on top of the input, from launches, jumps and falls. */
    readonly momentum: Readonly<Vec3> = new Vector();
    readonly up: Readonly<Vec3> = new Vector();
}
