/** The kind of a failure, named as in the C library. STALE_HANDLE means that an object was disposed or removed. */
export type Status = 'INVALID_ARGUMENT' | 'OUT_OF_MEMORY' | 'FORMAT' | 'LIMIT' | 'UNSUPPORTED' | 'STALE_HANDLE';

/** What every failed call throws. */
export class VrcError extends Error {
    override readonly name = 'VrcError';

    constructor(readonly status: Status, message: string, options?: { cause?: unknown }) {
        super(message, options);
    }
}

/** @internal */
export function invalid(name: string, expected: string): VrcError {
    return new VrcError('INVALID_ARGUMENT', `${name} must be ${expected}`);
}
