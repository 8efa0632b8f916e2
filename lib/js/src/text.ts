// C strings, and the part of vsnprintf() that the library's messages use.

export function readString(heap: DataView, address: number): string {
    let text = '';
    for (let at = address >>> 0; heap.getUint8(at); at++) text += String.fromCharCode(heap.getUint8(at));
    return text;
}

/** In wasm32 a va_list is the address of the arguments, each aligned to its size. */
export function format(heap: DataView, text: number, size: number, pattern: number, list: number): number {
    const next = (bytes: number) => (list = Math.ceil(list / bytes) * bytes + bytes) - bytes;
    const result = readString(heap, pattern).replace(/%(s|g|d|llu|[lz]?u)/g, (_, type: string) => String(
        type === 's' ? readString(heap, heap.getUint32(next(4), true))
            : type === 'g' ? Number(heap.getFloat64(next(8), true).toPrecision(6))
                : type === 'd' ? heap.getInt32(next(4), true)
                    : type === 'llu' ? heap.getBigUint64(next(8), true) : heap.getUint32(next(4), true)));
    const kept = `${result.slice(0, size - 1)}\0`;
    for (let i = 0; i < kept.length; i++) heap.setUint8(text + i, kept.charCodeAt(i));
    return result.length;
}
