// Runs the worker that loads a level, so that the page stays responsive.
import type { LevelData, LoadReply, LoadRequest } from '../level_data';

// A worker from a blob inherits the page's Content-Security-Policy. One from a file would have none.
const script = `import ${JSON.stringify(new URL('worker.js', document.baseURI))};`;
const scriptUrl = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));

export interface LoadListener {
    progress?(stage: string, fraction: number): void;
    done(level: LevelData): void;
    failed?(cause: string): void;
}

let worker: Worker | undefined;

/** Ending the worker frees all of its memory. */
function stop(): void {
    if (!worker) return;
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    worker = undefined;
}

/** Starts a load, and cancels the one that is running. A cancelled load's listener is not called again. */
export function loadLevel(request: LoadRequest, listener: LoadListener): void {
    stop();
    worker = new Worker(scriptUrl, { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<LoadReply>) => {
        if ('stage' in data) return listener.progress?.(data.stage, data.fraction);
        stop();
        if ('error' in data) listener.failed?.(data.error);
        else listener.done(data.level);
    };
    worker.onerror = (event) => {
        stop();
        listener.failed?.(event.message || 'the loader did not start');
    };
    worker.postMessage(request);
}
