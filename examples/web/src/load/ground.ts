// Lays ground around a model. It is left out wherever the model has a floor at or below it, as in a basement.
import { BufferGeometry, Color, Float32BufferAttribute, Uint16BufferAttribute, type Box3 } from 'three';
import type { Part } from './parts';
import { directions, DOWN, UP, type Survey } from './survey';

const MAX_CELLS = 600;
const MARGIN = 200;
/** Keeps the ground's rim below the floor that it overlaps. */
const SINKING = 0.01;
const COLOR = [...new Color(0x9db184).toArray(), 1];

/** From x and z to x and z. */
type Rectangle = [number, number, number, number];

/** Whether most of the model's rim is open ground already: a thin surface with no wall beyond it. */
function hasOwnGround(survey: Survey, { min, max }: Box3): boolean {
    const center = min.clone().lerp(max, 0.5);
    const isOpen = directions(64).map((out) => {
        const toRim = Math.min(Math.abs((max.x - center.x) / out.x), Math.abs((max.z - center.z) / out.z));
        const point = center.clone().addScaledVector(out, toRim - 2);
        const top = survey.cast(point.setY(max.y + 1), DOWN)?.position.y;
        const bottom = survey.cast(point.setY(min.y - 1), UP)?.position.y;
        if (top === undefined || bottom === undefined || top - bottom >= 1.5) return false;
        // The roof of a house with no floor has walls below it. So has terrain with a skirt, but that is lower.
        const isRoof = bottom > 1.7 && Math.abs(survey.cast(point.setY(bottom - 1.7), out, 3)?.normal.y ?? 1) < 0.02;
        return !isRoof && !survey.cast(point.setY(top + 1.5), out, 3);
    });
    return isOpen.filter(Boolean).length > 0.75 * isOpen.length;
}

/** A cell is ground if any of its corners is free, so that no crack is left. */
function findRectangles(survey: Survey, { min, max }: Box3, level: number): Rectangle[] {
    const isFoundation: boolean[] = [];
    survey.forEachTriangle((_, part) => isFoundation.push(part.role === 'foundation'));
    const isFree = (x: number, z: number) => {
        const hit = survey.cast({ x, y: level + 0.05, z }, DOWN);
        return !hit || (hit.t > 0.1 && isFoundation[hit.triangle]);
    };

    const cell = Math.max(0.04, Math.max(max.x - min.x, max.z - min.z) / MAX_CELLS);
    const [xs, zs] = (['x', 'z'] as const).map((axis) => {
        const length = Math.ceil((max[axis] - min[axis]) / cell) + 2;
        const inner = Array.from({ length }, (_, i) => min[axis] + (i - 0.5) * cell);
        return [min[axis] - MARGIN, ...inner, max[axis] + MARGIN];
    });
    const free = zs.map((z) => xs.map((x) => isFree(x, z)));

    // A run of cells that repeats one in the row before extends that rectangle.
    const rectangles: Rectangle[] = [];
    const lastOfRun = new Map<string, Rectangle>();
    for (let row = 0; row + 1 < zs.length; row++) {
        const isGround = (i: number) =>
            i + 1 < xs.length && (free[row][i] || free[row][i + 1] || free[row + 1][i] || free[row + 1][i + 1]);
        for (let first = 0, end = 0; end < xs.length; first = ++end) {
            while (isGround(end)) end++;
            if (end === first) continue;
            let rectangle = lastOfRun.get(`${first} ${end}`);
            if (rectangle?.[3] !== zs[row]) {
                rectangles.push((rectangle = [xs[first], zs[row], xs[end], zs[row]]));
                lastOfRun.set(`${first} ${end}`, rectangle);
            }
            rectangle[3] = zs[row + 1];
        }
    }
    return rectangles;
}

export function makeGround(survey: Survey, bounds: Box3, level: number): Part | undefined {
    if (hasOwnGround(survey, bounds)) return undefined;
    const rectangles = findRectangles(survey, bounds, level);
    if (rectangles.length === 0) return undefined;
    const y = level - SINKING;
    const corners = rectangles.flatMap(([x0, z0, x1, z1]) => [x0, y, z0, x0, y, z1, x1, y, z1, x1, y, z0]);
    const colors = Array.from({ length: 16 * rectangles.length }, (_, i) => 65535 * COLOR[i % 4]);
    const geometry = new BufferGeometry()
        .setAttribute('position', new Float32BufferAttribute(corners, 3))
        .setAttribute('color', new Uint16BufferAttribute(colors, 4, true))
        .setIndex(rectangles.flatMap((_, i) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * i + corner)));
    const surface = { transparent: false, alphaTest: 0, doubleSided: false, unlit: false };
    return { geometry, surface, role: 'ground' };
}
