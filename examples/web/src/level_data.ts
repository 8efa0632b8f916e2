// What the page and the worker that loads a level say to one another.
import type { TypedArray, Vector3Like, Wrapping } from 'three';
import type { WalkerSettings } from 'vrcollide';

/** The walker's size. The radius passes the narrow doors of homes. */
export const WALKER = { radius: 0.2, height: 1.75, eyeHeight: 1.62 } satisfies WalkerSettings;

export const METRES_PER_UNIT = { m: 1, cm: 0.01, mm: 0.001, ft: 0.3048, in: 0.0254 };
export type Unit = keyof typeof METRES_PER_UNIT;

export interface LoadRequest {
    /** Without a file, the level is our own house. */
    file?: File;
    /** Without a unit, the model's size decides. */
    unit?: Unit;
    /** A word in the names of further doors. */
    doors?: string;
}

export type LoadReply = { stage: string; fraction: number } | { error: string } | { level: LevelData };

/** The properties of a material that cannot vary within a draw call. */
export interface Surface {
    texture?: { image: ImageBitmap; wrapS: Wrapping; wrapT: Wrapping };
    transparent: boolean;
    alphaTest: number;
    doubleSided: boolean;
    unlit: boolean;
}

/** The triangles of one draw call, in world space. */
export interface Batch {
    surface: Surface;
    /** Positions, linear RGBA colours, and perhaps normals and uvs. Without normals, the shading is flat. */
    attributes: Record<string, { array: TypedArray; itemSize: number; normalized: boolean }>;
    indices: TypedArray;
    /** The ends of the lines that mark creases. */
    edges: Float32Array;
}

export interface Pose {
    position: Vector3Like;
    /** 0 faces -z, and pi / 2 faces -x. */
    yaw: number;
}

export interface LevelData {
    batches: Batch[];
    /** The collision meshes, as saved meshes. */
    collision: Uint8Array[];
    start: Pose;
    /** Whether the sun casts shadows. They would leave most rooms of an unknown building dark. */
    shadows: boolean;
    /** What the user should know about the way that the file was read. */
    notices: string[];
}
