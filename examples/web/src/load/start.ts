// Chooses where the walker starts.
import { Vector3, type Box3 } from 'three';
import * as VRC from 'vrcollide';
import { WALKER, type Pose } from '../level_data';
import { directions, DOWN, UP, type Survey } from './survey';

/** A smaller space is on or in an object. */
const MIN_AREA = 1;

/** Whether a region is the open top of an object. */
function isLedge(survey: Survey, { area, coveredArea, start }: VRC.FloorRegion): boolean {
    const isDrop = (out: Vector3) => !survey.cast(out.add(UP).multiplyScalar(0.8).add(start), DOWN, 2);
    return coveredArea <= area / 2 && directions(8).some(isDrop);
}

/** The largest space within the bounds. One at the ground's level wins a near tie. A basement is avoided. */
export function findStart(
    survey: Survey,
    bounds: Box3,
    level: number,
    progress: (fraction: number) => void,
): Pose | undefined {
    // On a wide model the cells miss doors in any case, and a few of them are enough to find open floor.
    const size = bounds.getSize(new Vector3());
    const maxColumns = size.x * size.z > 300 * 300 ? 20_000 : 250_000;
    const regions = VRC.findFloorRegions(survey.scene, { walker: WALKER, bounds, maxColumns, progress });
    const isEntrance = ({ area, bounds: { min, max } }: VRC.FloorRegion) =>
        area > 0.9 * regions[0].area && min.y < level + 1.5 && max.y > level - 1.5;
    const best = regions.find(isEntrance) ?? regions.at(0);
    if (!best || best.area < MIN_AREA || isLedge(survey, best)) return undefined;

    const hasStairsUp = best.start.y < Math.min(level, 0) - 2 && best.bounds.max.y > level - 0.5;
    // The inside of a box is a room, unless the box is the ground: its top is then at a height of zero.
    const ceiling = survey.cast(UP.clone().add(best.start), UP);
    const isUnderground = ceiling?.backFace && Math.abs(ceiling.position.y) < 0.1 && survey.mesh.bounds().max.y < 0.4;
    const lowest = isUnderground ? -1 : hasStairsUp ? level - 1 : -Infinity;
    if (lowest <= bounds.min.y) return { position: best.start, yaw: best.heading };
    const above = bounds.clone();
    above.min.y = lowest;
    return findStart(survey, above, level, progress);
}

/** A place on the ground from which the whole model is seen. */
export function findStartOutside(survey: Survey, { min, max }: Box3): Pose {
    const away = Math.min(2 + min.distanceTo(max) / 2, 100);
    const hit = survey.cast(new Vector3((min.x + max.x) / 2, max.y + 1, max.z + away), DOWN);
    if (!hit) throw new Error('it has no floor to stand on');
    return { position: { ...hit.position }, yaw: 0 };
}
