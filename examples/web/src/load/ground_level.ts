// Finds the height at which the ground meets a building: that of the lowest main storey with a way out.
import { Vector3, type Box3, type Vector3Like } from 'three';
import { directions, DOWN, quantile, UP, type Survey } from './survey';

const PROBES = 64;
const WAYS = directions(16);
const HEADROOM = 1.8;
/** Floors that differ by less are one storey. */
const STEP = 0.4;

/** A thin body with its feet above steps. */
function bodyAt({ x, y, z }: Vector3Like) {
    return { start: { x, y: y + STEP + 0.2, z }, end: { x, y: y + 1.6, z }, radius: 0.2 };
}

/** Whether there are walls on nearly every side of a point of a floor. */
function isEnclosed({ scene }: Survey, { x, y, z }: Vector3): boolean {
    return WAYS.filter((direction) => !scene.blocksRay({ origin: [x, y + 1, z], direction })).length <= WAYS.length / 8;
}

/** Points with headroom on a grid of columns. The top of a tall column is a roof. The `bare` points are between
 * walls and have no floor. */
function findFloors(survey: Survey, { min, max }: Box3): { floors: Vector3[]; bare: Vector3[] } {
    const { scene } = survey;
    const [floors, bare]: Vector3[][] = [[], []];
    for (let i = 0; i < PROBES * PROBES; i++) {
        const x = min.x + ((max.x - min.x) * ((i % PROBES) + 0.5)) / PROBES;
        const z = min.z + ((max.z - min.z) * (Math.floor(i / PROBES) + 0.5)) / PROBES;
        const hits = scene.castRayAll({ origin: [x, min.y - 1, z], direction: UP });
        const foot = new Vector3(x, min.y, z);
        if (hits.every(({ position }) => position.y - min.y > HEADROOM) && isEnclosed(survey, foot)) bare.push(foot);
        hits.forEach(({ position, normal }, k) => {
            const next = hits.at(k + 1)?.position;
            const isFloor = next ? next.y - position.y > HEADROOM : position.y - min.y < HEADROOM;
            if (isFloor && Math.abs(normal.y) > 0.9 && !scene.overlapsCapsule(bodyAt(position))) {
                floors.push(new Vector3().copy(position));
            }
        });
    }
    return { floors, bare };
}

/** If a straight way leads from a point out of the model, gives the height of the last floor along it. */
function findExit(survey: Survey, from: Vector3, length: number): number | undefined {
    for (const way of WAYS) {
        if (survey.scene.sweepCapsule(bodyAt(from), way.clone().multiplyScalar(length))) continue;
        const point = from.clone();
        for (let walked = 0; walked < Math.min(length, 200); walked += 0.2) {
            const ahead = point.clone().addScaledVector(way, 0.2);
            const hit = survey.cast(ahead.setY(point.y + STEP / 2), DOWN, STEP);
            if (!hit) break;
            point.copy(hit.position);
        }
        return point.y;
    }
    return undefined;
}

function findLevel(survey: Survey, bounds: Box3, allFloors: Vector3[]): number {
    const storeys: Vector3[][] = [];
    for (const floor of allFloors.sort((a, b) => a.y - b.y)) {
        const last = storeys.at(-1);
        if (last && floor.y < last[0].y + STEP) last.push(floor);
        else storeys.push([floor]);
    }
    const largest = Math.max(...storeys.map((floors) => floors.length));
    const main = storeys.filter((floors) => 5 * floors.length >= largest);
    for (const floors of main) {
        const exits = floors.flatMap((floor) => findExit(survey, floor, bounds.min.distanceTo(bounds.max)) ?? []);
        if (exits.length) return quantile(exits, 0.5);
    }
    const heights = main.map((floors) => floors[floors.length >> 1].y);
    return heights.find((height) => Math.abs(height) < STEP) ?? heights.at(0) ?? bounds.min.y;
}

/** If the lowest rooms have no floor, the ground is their floor. A model with no rooms stands on the ground. */
export function findGroundLevel(survey: Survey, bounds: Box3): { level: number; lacksFloor: boolean } {
    const { floors, bare } = findFloors(survey, bounds);
    const hasBareRooms = bare.length > 2 * floors.filter(({ y }) => y - bounds.min.y < HEADROOM).length;
    const all = hasBareRooms ? [...floors, ...bare] : floors;
    let level = findLevel(survey, bounds, all);
    const isRaised = Math.abs(level) > 0.1 && level > bounds.min.y + STEP;
    if (isRaised && !all.some((floor) => isEnclosed(survey, floor))) level = bounds.min.y;
    return { level, lacksFloor: hasBareRooms && level < bounds.min.y + STEP };
}
