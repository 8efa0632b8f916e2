// What the rules for units, the ground and the start share.
import { Box3, Triangle, Vector3, type Vector3Like } from 'three';
import * as VRC from 'vrcollide';
import type { Part } from './parts';

export const DOWN = new Vector3(0, -1, 0);
export const UP = new Vector3(0, 1, 0);

/** Level unit vectors, evenly spread. */
export function directions(count: number): Vector3[] {
    return Array.from({ length: count }, (_, i) => new Vector3(0, 0, 1).applyAxisAngle(UP, (2 * Math.PI * i) / count));
}

/** The solid parts of a model, in a scene for queries. */
export class Survey {
    readonly mesh: VRC.Mesh;
    readonly scene = new VRC.Scene();
    private readonly hit = new VRC.Hit();

    constructor(readonly parts: Part[]) {
        this.mesh = VRC.Mesh.merge(parts);
        this.scene.add(this.mesh);
    }

    /** The next call overwrites the hit. */
    cast(origin: Vector3Like, direction: Vector3Like, tMax?: number): VRC.Hit | null {
        return this.scene.castRay({ origin, direction, tMax }, null, this.hit);
    }

    /** Visits the triangles in the mesh's order. Each call overwrites the triangle. */
    forEachTriangle(visit: (triangle: Triangle, part: Part) => void): void {
        const triangle = new Triangle();
        for (const part of this.parts) {
            const [positions, indices] = [part.geometry.attributes.position.array, part.geometry.index!.array];
            for (let i = 0; i < indices.length; i += 3) {
                triangle.a.fromArray(positions, 3 * indices[i]);
                triangle.b.fromArray(positions, 3 * indices[i + 1]);
                triangle.c.fromArray(positions, 3 * indices[i + 2]);
                visit(triangle, part);
            }
        }
    }

    /** The triangles that are vertical. */
    walls(): Triangle[] {
        const walls: Triangle[] = [];
        const normal = new Vector3();
        this.forEachTriangle((triangle) => {
            if (triangle.getArea() > 0 && Math.abs(triangle.getNormal(normal).y) <= 0.02) walls.push(triangle.clone());
        });
        return walls;
    }

    /** On a wide site, the surroundings of the walls. The rim of a site has nothing below it on one side. */
    focus(bounds: Box3): Box3 {
        const area = ({ min, max }: Box3) => (max.x - min.x) * (max.z - min.z);
        if (area(bounds) < 120 * 120) return bounds;
        const focus = new Box3();
        for (const wall of this.walls().filter((wall) => wall.getArea() > 0.1)) {
            const [middle, normal] = [wall.getMidpoint(new Vector3()), wall.getNormal(new Vector3())];
            if (!this.cast(middle.clone().add(normal), DOWN) || !this.cast(middle.sub(normal), DOWN)) continue;
            focus.expandByPoint(wall.a).expandByPoint(wall.b).expandByPoint(wall.c);
        }
        focus.expandByVector(new Vector3(10, bounds.max.y - bounds.min.y, 10)).intersect(bounds);
        return area(focus) < area(bounds) / 4 ? focus : bounds;
    }

    /** The bounds in metres without strays: the few vertices that lie far from the rest. */
    mainBounds(): Box3 {
        const stride = Math.ceil(this.mesh.triangleCount / 2000);
        const samples: Vector3[] = [];
        let count = 0;
        this.forEachTriangle(({ a, b, c }) => count++ % stride || samples.push(a.clone(), b.clone(), c.clone()));
        const core = new Box3();
        for (const axis of ['x', 'y', 'z'] as const) {
            const values = samples.map((point) => point[axis]);
            core.min[axis] = quantile(values, 0.02);
            core.max[axis] = quantile(values, 0.98);
        }
        core.expandByScalar(Math.max(50, core.min.distanceTo(core.max)));
        const bounds = new Box3();
        const extend = (point: Vector3) => core.containsPoint(point) && bounds.expandByPoint(point);
        this.forEachTriangle(({ a, b, c }) => [a, b, c].forEach(extend));
        return bounds;
    }

    dispose(): void {
        this.scene.dispose();
        this.mesh.dispose();
    }
}

/** It sorts the values, and gives zero for none. */
export function quantile(values: number[], fraction: number): number {
    return values.sort((a, b) => a - b)[Math.floor(fraction * values.length)] ?? 0;
}
