import { checkOptions, writeBounds } from './arguments.js';
import { callbacks, rethrow } from './callbacks.js';
import { invalid } from './error.js';
import { type Filter, writeFilter } from './filter.js';
import { vrc_floor_map_desc, vrc_floor_region } from './layout.js';
import { readBounds, readVec3 } from './read.js';
import { beginDesc, created, enter, heap, native } from './runtime.js';
import { Scene } from './scene.js';
import { At } from './scratch.js';
import type { Bounds, Vec3, Vec3Like } from './types.js';
import { type WalkerSettings, writeSetting, writeSettings } from './walker-settings.js';

export interface FloorOptions {
    walker?: WalkerSettings;
    /** Selects what is solid. */
    filter?: Filter | null;
    /** The part of the scene to map. By default all of it. */
    bounds?: { min: Vec3Like; max: Vec3Like };
    /** The side of a grid cell. By default 5/6 of the walker's radius, or more to stay within `maxColumns`. */
    cellSize?: number;
    /** The longest fall that counts as a way down. By default any. */
    maxDrop?: number;
    /** The most columns that the grid may have. By default 4 million. */
    maxColumns?: number;
    /** Called often, with a fraction from 0 to 1. It cannot query, edit or dispose anything. */
    progress?: (fraction: number) => void;
}

/** A connected space: the walker can get from each part of it to every other. */
export interface FloorRegion {
    /** In square metres, without the strip within one radius of a wall. */
    area: number;
    /** The part of the area that has something above it. */
    coveredArea: number;
    bounds: Bounds;
    /** A spawn point: where it is most open, and indoors if much of it is. */
    start: Vec3;
    /** The yaw at `start` that faces into the region, as a three.js camera's rotation.y. */
    heading: number;
}

function writeOptions(options: FloorOptions): void {
    checkOptions(options, 'options', ['walker', 'filter', 'bounds', 'cellSize', 'maxDrop', 'maxColumns', 'progress']);
    const { walker = {}, bounds, cellSize, maxDrop, maxColumns = 0, progress } = options;
    if (typeof maxColumns !== 'number' || maxColumns >>> 0 !== maxColumns) throw invalid('maxColumns', 'a count');
    if (progress !== undefined && typeof progress !== 'function') throw invalid('progress', 'a function');
    writeSettings(walker);
    if (bounds !== undefined) writeBounds(bounds);
    beginDesc(At.DESC, vrc_floor_map_desc.sizeof);
    writeSetting(At.DESC + vrc_floor_map_desc.cell_size, cellSize, 'cellSize');
    writeSetting(At.DESC + vrc_floor_map_desc.max_drop, maxDrop, 'maxDrop');
    heap.setUint32(At.DESC + vrc_floor_map_desc.max_columns, maxColumns, true);
    heap.setUint32(At.DESC + vrc_floor_map_desc.walker, At.WALKER_DESC, true);
    heap.setUint32(At.DESC + vrc_floor_map_desc.bounds, bounds ? At.BOUNDS : 0, true);
    heap.setUint32(At.DESC + vrc_floor_map_desc.progress, progress ? native.js_progress_pointer() : 0, true);
    callbacks.progress = progress ?? null;
}

function readRegion(address: number): FloorRegion {
    return {
        area: heap.getFloat32(address + vrc_floor_region.area, true),
        coveredArea: heap.getFloat32(address + vrc_floor_region.covered_area, true),
        bounds: readBounds(address + vrc_floor_region.bounds),
        start: readVec3(address + vrc_floor_region.start),
        heading: heap.getFloat32(address + vrc_floor_region.heading, true),
    };
}

/**
 * Finds the walkable spaces of a scene, by a flood fill with a walker. Up is +y. The largest comes first, but roofs
 * count for little, so the first is the place to start in. A large building takes seconds.
 */
export function findFloorRegions(scene: Scene, options: FloorOptions = {}): FloorRegion[] {
    enter();
    writeOptions(options);
    const state = Scene.stateOf(scene), cFilter = writeFilter(options.filter, state);
    heap.setUint32(At.DESC + vrc_floor_map_desc.filter, cFilter, true);
    let map = 0;
    try {
        map = created(native.vrc_floor_map_create(state.handle, At.DESC, At.RESULT, At.ERROR));
        return Array.from({ length: native.vrc_floor_map_region_count(map) },
            (_, index) => readRegion(native.vrc_floor_map_region(map, index) >>> 0));
    } finally {
        native.vrc_floor_map_destroy(map);
        rethrow();
    }
}
