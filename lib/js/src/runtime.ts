// The one instance of the WebAssembly module, and its memory.
import { binary } from './binary.js';
import { accept, callbacks, progress } from './callbacks.js';
import { type Status, VrcError } from './error.js';
import { VRC, vrc_error } from './layout.js';
import type { Native } from './native.js';
import { At } from './scratch.js';
import { format, readString } from './text.js';

/** @internal */
export let native: Native;

/** @internal All of the memory. It is replaced when the memory grows, so do not keep it across an allocation. */
export let heap: DataView;

let loading: Promise<void> | undefined;

/** Loads the library. Await it once on each thread, before any other call. Calling it again is harmless. */
export function init(): Promise<void> {
    return loading ??= load();
}

// The module is embedded, so that no bundler or server has to know of a second file.
async function load(): Promise<void> {
    const env = {
        accept,
        progress,
        format: (text: number, size: number, pattern: number, list: number) => format(heap, text, size, pattern, list),
        emscripten_notify_memory_growth: renewHeap,
    };
    try {
        const gzipped = Uint8Array.from(atob(binary), (character) => character.charCodeAt(0));
        const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream('gzip'));
        const { instance } = await WebAssembly.instantiate(await new Response(stream).arrayBuffer(), { env });
        native = { ...instance.exports } as unknown as Native;
    } catch (cause) {
        loading = undefined;
        throw new VrcError('UNSUPPORTED', `cannot load WebAssembly with SIMD: ${String(cause)}`, { cause });
    }
    renewHeap();
    native._initialize();
}

function renewHeap(): void {
    heap = new DataView(native.memory.buffer);
}

/** @internal Starts each call that uses the library or its scratch memory. */
export function enter(): void {
    if (native === undefined || callbacks.isRunning) throw refusal();
}

function refusal(): VrcError {
    return new VrcError('INVALID_ARGUMENT', callbacks.isRunning
        ? 'a callback cannot query, edit or dispose anything'
        : 'the library is not loaded: await init() first');
}

/** @internal Returns an unsigned address. The library's own results are signed, so negative past 2 GB. */
export function allocate(size: number): number {
    const address = size < 2 ** 32 ? native.malloc(Math.max(size, 1)) >>> 0 : 0;
    if (!address) throw new VrcError('OUT_OF_MEMORY', `no memory for ${size} bytes`);
    return address;
}

/** @internal Calls `use` with the address of a block, and then frees the block. */
export function withBlock<T>(size: number, use: (address: number) => T): T {
    const address = allocate(size);
    try {
        return use(address);
    } finally {
        native.free(address);
    }
}

/** @internal Zeroes a descriptor, and sets its struct_size. */
export function beginDesc(address: number, size: number): void {
    heap.setUint32(address, size, true);
    for (let offset = 4; offset < size; offset += 4) heap.setUint32(address + offset, 0, true);
}

const STATUSES: Record<number, Status> = {
    [VRC.ERROR_INVALID_ARGUMENT]: 'INVALID_ARGUMENT',
    [VRC.ERROR_OUT_OF_MEMORY]: 'OUT_OF_MEMORY',
    [VRC.ERROR_FORMAT]: 'FORMAT',
    [VRC.ERROR_LIMIT]: 'LIMIT',
    [VRC.ERROR_UNSUPPORTED]: 'UNSUPPORTED',
    [VRC.ERROR_STALE_HANDLE]: 'STALE_HANDLE',
};

/** @internal Checks a call that was given At.ERROR. */
export function check(status: number): void {
    if (status !== VRC.OK) throw new VrcError(STATUSES[status], readString(heap, At.ERROR + vrc_error.message));
}

/** @internal Checks a call that returns only a status. */
export function checkStatus(status: number, context: string): void {
    if (status !== VRC.OK)
        throw new VrcError(STATUSES[status], `${context}: ${readString(heap, native.vrc_status_name(status))}`);
}

/** @internal Checks a call that creates an object in At.RESULT, and returns its handle. */
export function created(status: number): number {
    check(status);
    return heap.getInt32(At.RESULT, true);
}

/** @internal */
export function disposed(name: string): VrcError {
    return new VrcError('STALE_HANDLE', `the ${name} has been disposed`);
}
