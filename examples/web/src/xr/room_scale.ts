// Joins the tracked space to the level. The walker follows the head, and the head stays out of walls.
import { Euler, MathUtils, Quaternion, Vector3, type Object3D, type Vector2 } from 'three';
import type * as VRC from 'vrcollide';
import { UP, WALK_SPEED, type Player } from '../player';

/** It holds both eyes and the corners of their near planes. */
const HEAD_RADIUS = 0.16;
/** How far the head gets from the walker's axis. Further steps into an obstacle move nothing. */
const MAX_LEAN = 0.7;
/** The walker crouches while the head is lower than this. */
const CROUCH_BELOW = 1.25;
/** The time constant that smooths the floor's height over stairs. */
const FLOOR_SECONDS = 0.08;

export class RoomScale {
    /** From the walker's axis to the head, horizontally, in world space. */
    private readonly lean = new Vector3();
    /** The head's last position in the tracked space, and its yaw there. */
    private readonly tracked = new Vector3();
    private trackedYaw = 0;
    private floor = 0;
    private isAnchored = false;

    constructor(
        private readonly player: Player,
        private readonly rig: Object3D,
    ) {}

    /** Puts the head over the walker in the next step, facing the player's way, wherever the user stands. */
    anchor(): void {
        this.isAnchored = false;
    }

    /** Moves the walker and the rig. Returns how deep the head is in a wall. */
    step(scene: VRC.Scene, head: XRRigidTransform, stick: Vector2, dt: number): number {
        this.track(head);
        this.walk(scene, stick, dt);

        const { walker } = this.player;
        this.floor = MathUtils.damp(this.floor, walker.report.position.y, 1 / FLOOR_SECONDS, dt);
        const center = this.lean
            .clone()
            .add(walker.report.position)
            .setY(this.floor + this.tracked.y);
        const allowed = new Vector3();
        const depth = walker.headDepth(scene, { center, radius: HEAD_RADIUS }, null, allowed);

        // The rig is placed from the head, so a change of yaw turns it about the head.
        const yaw = this.player.yaw - this.trackedYaw;
        this.rig.rotation.set(0, yaw, 0);
        this.rig.position.copy(this.tracked).applyAxisAngle(UP, yaw).negate().add(allowed);
        this.rig.updateMatrixWorld();
        return depth;
    }

    private track({ position, orientation: { x, y, z, w } }: XRRigidTransform): void {
        const yaw = new Euler().setFromQuaternion(new Quaternion(x, y, z, w), 'YXZ').y;
        if (this.isAnchored) {
            const moved = new Vector3().copy(position).sub(this.tracked).setY(0);
            this.lean.add(moved.applyAxisAngle(UP, this.player.yaw - this.trackedYaw));
            this.player.yaw += yaw - this.trackedYaw;
        } else {
            this.lean.set(0, 0, 0);
            this.floor = this.player.walker.report.position.y;
            this.isAnchored = true;
        }
        this.tracked.copy(position);
        this.trackedYaw = yaw;
    }

    /** In the first half of the frame, the stick moves the walker and the head together. In the second half,
     * the walker goes towards the head, which stays where it is. */
    private walk(scene: VRC.Scene, stick: Vector2, dt: number): void {
        const { walker, yaw } = this.player;
        const crouch = this.tracked.y < CROUCH_BELOW;
        const velocity = new Vector3(stick.x, 0, stick.y).clampLength(0, 1).applyAxisAngle(UP, yaw);
        walker.step(scene, { velocity: velocity.multiplyScalar(2 * WALK_SPEED), crouch }, dt / 2);

        velocity.copy(this.lean).multiplyScalar(2 / dt);
        this.lean.add(walker.report.position);
        walker.step(scene, { velocity, crouch }, dt / 2);
        this.lean.sub(walker.report.position).setY(0).clampLength(0, MAX_LEAN);
    }
}
