// Calls from the library to the user's code. An exception must not unwind the library's stack, so it is kept until
// the library has returned. The library is not reentrant here, because all calls share their scratch memory.
import type { Instance } from './instance.js';

export const callbacks = {
    isRunning: false,
    hasThrown: false,
    thrown: undefined as unknown,
    accept: null as ((instance: Instance, triangle: number) => boolean) | null,
    instances: null as readonly (Instance | null)[] | null,
    progress: null as ((fraction: number) => void) | null,
};

/** After an exception every triangle counts, so that a walker does not fall through its floor. */
export function accept(index: number, triangle: number): boolean {
    const { accept, instances, hasThrown } = callbacks;
    if (hasThrown || !accept || !instances) return true;
    callbacks.isRunning = true;
    try {
        return Boolean(accept(instances[index] as Instance, triangle));
    } catch (error) {
        keep(error);
        return true;
    } finally {
        callbacks.isRunning = false;
    }
}

export function progress(fraction: number): void {
    const { progress, hasThrown } = callbacks;
    if (hasThrown || !progress) return;
    callbacks.isRunning = true;
    try {
        progress(fraction);
    } catch (error) {
        keep(error);
    } finally {
        callbacks.isRunning = false;
    }
}

function keep(error: unknown): void {
    callbacks.hasThrown = true;
    callbacks.thrown = error;
}

/** Follows each call that can run a callback. */
export function rethrow(): void {
    if (!callbacks.hasThrown) return;
    const error = callbacks.thrown;
    callbacks.hasThrown = false;
    callbacks.thrown = undefined;
    throw error;
}
