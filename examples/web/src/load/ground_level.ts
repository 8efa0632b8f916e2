// Finds the height at which the ground meets a building: that of the lowest main storey with a way out.
import { Vector3, type Box3, type Vector3Like } from 'three';
import { DOWN, quantile, type Survey } from './survey';

const PROBES = 64;
const DIRECTIONS = 16;
const HEADROOM = 1.8;
/** Floors that differ by less are one storey. */
const STEP = 0.4;

/** A thin body with its feet above steps. */
function bodyAt({ x, y, z }: Vector3Like) {
    return { start: { x, y: y + STEP + 0.2, z }, end: { x, y: y + 1.6, z }, radius: 0.2 };
}

/** Points with headroom on a grid of columns, lowest first. The top of a tall column is a roof. */
function findFloors({ scene }: Survey, { min, max }: Box3): Vector3[] {
    const floors: Vector3[] = [];
    for (let i = 0; i < PROBES * PROBES; i++) {
        const x = min.x + ((max.x - min.x) * ((i % PROBES) + 0.5)) / PROBES;
        const z = min.z + ((max.z - min.z) * (Math.floor(i / PROBES) + 0.5)) / PROBES;
        scene
            .castRayAll({ origin: [x, min.y - 1, z], direction: [0, 1, 0] })
            .forEach(({ position, normal }, k, hits) => {
                const isFloor =
                    k + 1 < hits.length
                        ? hits[k + 1].position.y - position.y > HEADROOM
                        : position.y - min.y < HEADROOM;
                if (isFloor && Math.abs(normal.y) > 0.9 && !scene.overlapsCapsule(bodyAt(position)))
                    floors.push(new Vector3().copy(position));
            });
    }
    return floors.sort((a, b) => a.y - b.y);
}

/** If a straight way leads from a point out of the model, gives the height of the last floor along it. */
function findExit(survey: Survey, from: Vector3, length: number): number | undefined {
    for (let i = 0; i < DIRECTIONS; i++) {
        const way = new Vector3().setFromCylindricalCoords(1, (2 * Math.PI * i) / DIRECTIONS, 0);
        if (survey.scene.sweepCapsule(bodyAt(from), way.clone().multiplyScalar(length))) continue;
        const point = from.clone();
        for (let walked = 0; walked < Math.min(length, 200); walked += 0.2) {
            const hit = survey.cast(
                point
                    .clone()
                    .addScaledVector(way, 0.2)
                    .setY(point.y + STEP / 2),
                DOWN,
                STEP,
            );
            if (!hit) break;
            point.copy(hit.position);
        }
        return point.y;
    }
    return undefined;
}

export function findGroundLevel(survey: Survey, bounds: Box3): number {
    const storeys: Vector3[][] = [];
    for (const floor of findFloors(survey, bounds)) {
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
