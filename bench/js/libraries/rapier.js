import RAPIER from '@dimforge/rapier3d-simd-compat';
import { DT, HEIGHT, RADIUS, STEPS } from '../inputs.js';

await RAPIER.init();

export function build({ positions, indices }) {
    const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
    const level = world.createCollider(RAPIER.ColliderDesc.trimesh(positions, indices));
    world.step(); // Queries see a collider only after a step.
    return { world, level };
}

export function dispose({ world }) {
    world.free();
}

const ray = new RAPIER.Ray({ x: 0, y: 0, z: 0 }, { x: 0, y: 0, z: 0 });

/** Its fastest raycast, which skips the broad phase and gives only the distance. */
export function castRays({ level }, { origins, directions }, distances) {
    const { origin, dir } = ray;
    for (let i = 0; i < distances.length; i++) {
        origin.x = origins[3 * i];
        origin.y = origins[3 * i + 1];
        origin.z = origins[3 * i + 2];
        dir.x = directions[3 * i];
        dir.y = directions[3 * i + 1];
        dir.z = directions[3 * i + 2];
        const t = level.castRay(ray, 1e9, false);
        distances[i] = t >= 0 ? t : Infinity;
    }
}

function createCharacter(world) {
    const controller = world.createCharacterController(0.01);
    controller.enableAutostep(0.35, 0.1, false);
    controller.enableSnapToGround(0.35);
    controller.setMaxSlopeClimbAngle(Math.PI / 4);
    return { controller, capsule: world.createCollider(RAPIER.ColliderDesc.capsule(HEIGHT / 2 - RADIUS, RADIUS)) };
}

/** Only the controller runs. The world is not stepped, because the level does not move. */
export function walk(built, { start, velocity }) {
    const { controller, capsule } = built.character ??= createCharacter(built.world);
    const center = { x: start.x, y: start.y + HEIGHT / 2, z: start.z };
    const wanted = { x: velocity.x * DT, y: 0, z: velocity.z * DT };
    for (let i = 0, fallSpeed = 0, isGrounded = false; i < STEPS; i++) {
        // Snapping keeps it on the ground. Gravity on top of that makes it slower, and makes it stick.
        fallSpeed = isGrounded ? 0 : fallSpeed + 9.81 * DT;
        wanted.y = -fallSpeed * DT;
        capsule.setTranslation(center);
        controller.computeColliderMovement(capsule, wanted);
        const moved = controller.computedMovement();
        center.x += moved.x;
        center.y += moved.y;
        center.z += moved.z;
        isGrounded = controller.computedGrounded();
    }
    return { ...center, y: center.y - HEIGHT / 2 };
}
