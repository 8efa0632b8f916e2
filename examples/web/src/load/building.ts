// Makes a level of a GLB: it settles the unit, lays the ground and finds the start.
import { Mesh, Vector3, type Box3, type Object3D } from 'three';
import * as VRC from 'vrcollide';
import { METRES_PER_UNIT, WALKER, type LevelData, type Pose, type Unit } from '../level_data';
import { makeBatches } from './batches';
import { brighten } from './brighten';
import { readGlb } from './glb';
import { makeGround } from './ground';
import { collectParts, isSolid } from './parts';
import { DOWN, quantile, Survey } from './survey';
import { guessUnit } from './units';

export type Progress = (stage: string, fraction: number) => void;

/** Beyond this distance from the origin, floats are too coarse to walk on. */
const FAR = 5000;
/** A smaller floor is the top of an object, and no place to start. */
const MIN_START_AREA = 1;

/** Moves a model with map coordinates to the origin, while its transforms are still doubles. */
function recenter(root: Object3D): void {
    const points: Vector3[] = [];
    root.updateMatrixWorld(true);
    root.traverse((node) => {
        const positions = node instanceof Mesh && (node as Mesh).geometry.attributes.position;
        if (positions) points.push(new Vector3().fromBufferAttribute(positions, 0).applyMatrix4(node.matrixWorld));
    });
    for (const axis of ['x', 'z'] as const) {
        const middle = quantile(
            points.map((point) => point[axis]),
            0.5,
        );
        if (Math.abs(middle) > FAR) root.position[axis] -= middle;
    }
}

function findStart({ scene }: Survey, bounds: Box3, progress: (fraction: number) => void): Pose | undefined {
    // Only one place is wanted, so the grid may be coarse.
    const size = bounds.getSize(new Vector3());
    const cellSize = Math.max(0.3, Math.sqrt(size.x * size.z) / 100);
    const best = VRC.findFloorRegions(scene, {
        walker: WALKER,

        bounds: bounds.clone().expandByScalar(1),
        cellSize,
        progress,
    }).at(0);
    return best && best.area >= MIN_START_AREA ? { position: best.start, yaw: best.heading } : undefined;
}

/** A place on the ground from which the whole model is seen. */
function findStartOutside(survey: Survey, bounds: Box3): Pose {
    const away = Math.min(2 + bounds.min.distanceTo(bounds.max) / 2, 100);
    const above = bounds
        .getCenter(new Vector3())
        .setY(bounds.max.y + 1)
        .setZ(bounds.max.z + away);
    const hit = survey.cast(above, DOWN);
    if (!hit) throw new Error('it has no floor to stand on');
    return { position: { ...hit.position }, yaw: 0 };
}

export async function loadBuilding(file: File, givenUnit: Unit | undefined, progress: Progress): Promise<LevelData> {
    const notices: string[] = [];
    progress('reading the file', 0.02);
    const root = await readGlb(file, notices);

    progress('building the collision mesh', 0.25);
    recenter(root);
    const parts = collectParts(root);
    const solid = parts.filter(isSolid);
    if (solid.length === 0) throw new Error('it has no solid triangles');
    let survey = new Survey(solid);
    const unit = givenUnit ?? guessUnit(survey);
    if (unit !== 'm') {
        if (!givenUnit)
            notices.push(`The model seems to be in ${unit}, so it is scaled to metres. The Units menu overrides that.`);
        for (const part of parts) part.positions = part.positions.map((value) => value * METRES_PER_UNIT[unit]);
        survey.dispose();
        survey = new Survey(solid);
    }

    brighten(parts, survey);

    progress('laying the ground', 0.4);
    const bounds = survey.mainBounds();
    const ground = makeGround(survey, bounds);
    // The ground is not in the scene yet, or it would be the largest space.
    const start = findStart(survey, bounds, (fraction) => progress('finding the start', 0.5 + 0.3 * fraction));
    const meshes = [survey.mesh];
    if (ground) {
        parts.push(ground);
        meshes.push(new VRC.Mesh(ground));
        survey.scene.add(meshes[1]);
    }
    return {
        start: start ?? findStartOutside(survey, bounds),
        batches: makeBatches(parts, (fraction) => progress('merging the parts', 0.8 + 0.2 * fraction)),
        collision: meshes.map((mesh) => mesh.save()),
        shadows: false,
        notices,
    };
}
