// Guesses a model's unit from the size of its rooms. glTF asks for metres, but many exporters ignore that.
import { Box3, Vector3, type Triangle } from 'three';
import { METRES_PER_UNIT, type Unit } from '../level_data';
import { DOWN, quantile, type Survey } from './survey';

const SAMPLES = 2000;
const SKYBOX_TRIANGLES = 12;

interface Room {
    height: number;
    width: number;
    usualWidth: number;
    wallLength: number;
}

/** The height of walls above their floor, and the free space in front of them. Upper quantiles skip furniture. */
function measureRooms(survey: Survey, walls: Triangle[]): Room {
    const spacing = walls.reduce((sum, wall) => sum + wall.getArea(), 0) / SAMPLES;
    const [aboveFloor, aboveBase, widths, lengths]: number[][] = [[], [], [], []];
    let passed = 0;
    for (const triangle of walls) {
        const area = triangle.getArea();
        passed += area;
        for (let i = aboveBase.length; (i + 0.5) * spacing < passed; i++) {
            // These steps, the inverse powers of the plastic number, spread points evenly over a triangle.
            const [u, v] = [Math.sqrt((0.5 + i * 0.7548777) % 1), (i * 0.5698403) % 1];
            const { a, b, c } = triangle;
            const point = a.clone().lerp(b.clone().lerp(c, v), u);
            const sides = [-1, 1].map((side) => {
                const out = triangle.getNormal(new Vector3()).multiplyScalar(side);
                const from = point.clone().addScaledVector(out, Math.sqrt(area) / 100);
                const below = survey.cast(from, DOWN);
                return {
                    drop: below?.t ?? Infinity,
                    hasFloor: below?.backFace === false,
                    width: survey.cast(from, out)?.t ?? 0,
                };
            });
            const drop = Math.min(sides[0].drop, sides[1].drop);
            const width = Math.max(sides[0].width, sides[1].width);
            aboveBase.push(point.y - Math.min(a.y, b.y, c.y));
            // A face with no floor beside it, such as the edge of a slab, counts only if all are so.
            if (sides.some((side) => side.hasFloor)) aboveFloor.push(drop);
            if (width > 0) widths.push(width);
            const { x, z } = new Box3().setFromPoints([a, b, c]).getSize(new Vector3());
            lengths.push(Math.hypot(x, z));
        }
    }
    return {
        height: quantile(aboveFloor.length ? aboveFloor : aboveBase, 0.9) / 0.9,
        width: quantile(widths, 0.75),
        usualWidth: quantile(widths, 0.5),
        wallLength: quantile(lengths, 0.75),
    };
}

export function guessUnit(survey: Survey): Unit {
    const { min, max } = survey.mesh.bounds();
    const breadth = Math.min(max.x - min.x, max.z - min.z);
    // A bare floor has no walls to measure. In metres, this one would be a level plain of over 4 km.
    if (breadth > 4000 && max.y === min.y) return 'mm';
    if (breadth <= 100 || max.y - min.y < 170) return 'm'; // It is too small for a room in centimetres.

    const walls = survey.walls().sort((a, b) => b.getArea() - a.getArea());
    let room = measureRooms(survey, walls);
    if (walls.length > 4 * SKYBOX_TRIANGLES) {
        const withoutSkybox = measureRooms(survey, walls.slice(SKYBOX_TRIANGLES));
        if (withoutSkybox.height < room.height / 12) room = withoutSkybox;
    }

    // Rooms are 1.7 m to 16 m high in centimetres, and 1.6 m to 40 m in millimetres.
    if (room.height < 170 || room.height > 40000) return 'm';
    const unit = room.height < 1600 ? 'cm' : 'mm';
    // Towers in metres are as high as such rooms, but once scaled, no person would fit between them.
    const scale = METRES_PER_UNIT[unit];
    const hasSpace = room.width === 0 || room.width * scale > 0.6;
    const isRoomy = unit === 'mm' || room.wallLength * scale > 0.8 || room.usualWidth * scale > 1.2;
    return breadth * scale > 1 && hasSpace && isRoomy ? unit : 'm';
}
