// What the rules for units, the ground and the start share.
import { Box3, Triangle, Vector3, type Vector3Like } from 'three';
import * as VRC from 'vrcollide';
import type { Part } from './parts';

export const DOWN = new Vector3(0, -1, 0);

/** The solid parts of a model, in a scene for queries. */
export class Survey {
    readonly mesh: VRC.Mesh;
    readonly scene = new VRC.Scene();
    private readonly hit = new VRC.Hit();

    constructor(readonly parts: Part[]) {
        this.mesh = VRC.Mesh.merge(parts.map(({ positions, indices }) => ({ geometry: { positions, indices } })));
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
            const { positions, indices } = part;
            for (let i = 0; i < indices.length; i += 3) {
                triangle.a.fromArray(positions, 3 * indices[i]);
                triangle.b.fromArray(positions, 3 * indices[i + 1]);
                triangle.c.fromArray(positions, 3 * indices[i + 2]);
                visit(triangle, part);
            }
        }
    }

    /** The bounds in metres without strays: the few vertices that lie far from the rest. */
    mainBounds(): Box3 {
        const stride = Math.ceil(this.mesh.triangleCount / 2000);
        const samples: Vector3[] = [];
        let count = 0;
        this.forEachTriangle(({ a, b, c }) => count++ % stride || samples.push(a.clone(), b.clone(), c.clone()));
        const core = new Box3();
        for (const axis of ['x', 'y', 'z'] as const) {
            core.min[axis] = quantile(
                samples.map((point) => point[axis]),
                0.02,
            );
            core.max[axis] = quantile(
                samples.map((point) => point[axis]),
                0.98,
            );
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
