// Makes a level of a GLB: it settles the unit, lays the ground and finds the start.
import { Mesh, Vector3, type Object3D } from 'three';
import * as VRC from 'vrcollide';
import { METRES_PER_UNIT, WALKER, type LevelData, type LoadRequest } from '../level_data';
import { makeBatches } from './batches';
import { brighten } from './brighten';
import { readGlb } from './glb';
import { makeGround } from './ground';
import { findGroundLevel } from './ground_level';
import { collectParts, isSolid } from './parts';
import { findStart, findStartOutside } from './start';
import { quantile, Survey } from './survey';
import { guessUnit } from './units';

export type Progress = (stage: string, fraction: number) => void;

/** Beyond this distance from the origin, floats are too coarse to walk on. */
const FAR = 5000;

/** Moves a model with map coordinates to the origin, while its transforms are still doubles. */
function recenter(root: Object3D): void {
    const points: Vector3[] = [];
    root.updateMatrixWorld(true);
    root.traverse((node) => {
        const positions = node instanceof Mesh && (node as Mesh).geometry.attributes.position;
        if (positions) points.push(new Vector3().fromBufferAttribute(positions, 0).applyMatrix4(node.matrixWorld));
    });
    for (const axis of ['x', 'z'] as const) {
        const values = points.map((point) => point[axis]);
        const middle = quantile(values, 0.5);
        if (Math.abs(middle) > FAR) root.position[axis] -= middle;
    }
}

export async function loadBuilding(file: File, options: LoadRequest, progress: Progress): Promise<LevelData> {
    const notices: string[] = [];
    progress('reading the file', 0.02);
    const root = await readGlb(file, notices);

    progress('building the collision mesh', 0.25);
    recenter(root);
    const parts = collectParts(root, options.doors);
    const solid = parts.filter(isSolid);
    if (solid.length === 0) throw new Error('it has no solid triangles');
    if (options.doors && solid.length === parts.length) notices.push(`No name has the word "${options.doors}".`);
    let survey = new Survey(solid);
    const unit = options.unit ?? guessUnit(survey);
    if (unit !== 'm') {
        const scale = METRES_PER_UNIT[unit];
        for (const { geometry } of parts) geometry.scale(scale, scale, scale);
        if (!options.unit) notices.push(`The model seems to be in ${unit}, and is scaled. The menu overrides that.`);
        survey.dispose();
        survey = new Survey(solid);
    }

    brighten(parts, survey);

    progress('laying the ground', 0.4);
    const bounds = survey.mainBounds();
    const focus = survey.focus(bounds);
    const { level, lacksFloor } = findGroundLevel(survey, focus);
    const ground = makeGround(survey, bounds, level);
    const groundMeshes = ground ? [new VRC.Mesh(ground.geometry)] : [];
    const addGround = () => groundMeshes.forEach((mesh) => survey.scene.add(mesh));
    if (ground) parts.push(ground);

    // The ground would be the largest space, so it is mapped only where it is the floor of rooms.
    if (lacksFloor) addGround();
    const margin = lacksFloor ? 0 : 1.6;
    const searched = focus.clone().expandByVector(new Vector3(margin, 1 + WALKER.height, margin));
    const start = findStart(survey, searched, level, (fraction) => progress('finding the start', 0.5 + 0.3 * fraction));
    if (!lacksFloor) addGround();
    return {
        start: start ?? findStartOutside(survey, bounds),
        batches: makeBatches(parts, (fraction) => progress('merging the parts', 0.8 + 0.2 * fraction)),
        collision: [survey.mesh, ...groundMeshes].map((mesh) => mesh.save()),
        shadows: false,
        notices,
    };
}
