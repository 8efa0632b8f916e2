// The worker that loads one level. The page ends it afterwards, which frees all that it has made.
import * as VRC from 'vrcollide';
import type { LevelData, LoadReply, LoadRequest } from '../level_data';
import { makeBatches } from './batches';
import { loadBuilding } from './building';
import { buildHouse, HOUSE_START } from './house';
import { collectParts, isSolid } from './parts';
import { Survey } from './survey';

function reply(message: LoadReply, transfer: Transferable[] = []): void {
    self.postMessage(message, { transfer });
}

let lastPercent = -1;

function progress(stage: string, fraction: number): void {
    const percent = Math.round(100 * fraction);
    if (percent !== lastPercent) reply({ stage, fraction });
    lastPercent = percent;
}

function loadHouse(): LevelData {
    const parts = collectParts(buildHouse());
    return {
        batches: makeBatches(parts, (fraction) => progress('merging the parts', fraction)),
        collision: [new Survey(parts.filter(isSolid)).mesh.save()],
        start: HOUSE_START,
        shadows: true,
        notices: [],
    };
}

async function load({ file, ...options }: LoadRequest): Promise<void> {
    await VRC.init();
    const level = file ? await loadBuilding(file, options, progress) : loadHouse();
    const arrays = level.batches.flatMap(({ attributes }) => Object.values(attributes).map(({ array }) => array));
    const images = new Set(level.batches.flatMap(({ surface }) => surface.texture?.image ?? []));
    reply({ level }, [...[...arrays, ...level.collision].map(({ buffer }) => buffer as ArrayBuffer), ...images]);
}

/** Our own checks and the library's name the cause. What a parser throws on bad data does not. */
function describe(error: unknown): string {
    if (
        error instanceof Error &&
        (error.name === 'Error' || error instanceof VRC.VrcError || error instanceof DOMException)
    ) {
        return error.message.replace(/^THREE\.\w+: /, '');
    }
    const detail = error instanceof Error ? error.message : 'its compressed data is bad';
    return `it is damaged, too large, or not glTF 2.0 (${detail})`;
}

self.onmessage = ({ data }: MessageEvent<LoadRequest>) =>
    load(data).catch((error) => reply({ error: describe(error) }));
