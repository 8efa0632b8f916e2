// The walker and the direction that it looks in.
import { MathUtils, Vector3, type Camera } from 'three';
import * as VRC from 'vrcollide';
import type { Intent } from './input/intent';
import { WALKER, type Pose } from './level_data';

export const UP = new Vector3(0, 1, 0);
export const WALK_SPEED = 2;
const RUN_SPEED = 4.5;
const JUMP_SPEED = 3.8;

export class Player {
    readonly walker = new VRC.Walker(WALKER);
    yaw = 0;
    pitch = 0;
    private readonly velocity = new Vector3();

    place({ position, yaw }: Pose): void {
        this.walker.teleport(position);
        this.yaw = yaw;
        this.pitch = 0;
    }

    /** One frame on a screen. The walker takes its own substeps, so dt may be long. */
    step(scene: VRC.Scene, intent: Intent, dt: number): void {
        this.yaw += intent.yaw;
        this.pitch = MathUtils.clamp(this.pitch + intent.pitch, -1.5, 1.5);
        const velocity = this.velocity
            .set(intent.right, 0, -intent.forward)
            .clampLength(0, 1)
            .multiplyScalar(intent.run ? RUN_SPEED : WALK_SPEED)
            .applyAxisAngle(UP, this.yaw);
        this.walker.step(scene, { velocity, jumpSpeed: intent.jump ? JUMP_SPEED : 0, crouch: intent.crouch }, dt);
    }

    aim(camera: Camera): void {
        camera.position.copy(this.walker.report.eye);
        camera.rotation.set(this.pitch, this.yaw, 0, 'YXZ');
    }
}
