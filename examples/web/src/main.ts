// Starts the page, and connects its controls to the walkthrough.
import * as VRC from 'vrcollide';
import { Keyboard } from './input/keyboard';
import { Mouse } from './input/mouse';
import { Touch } from './input/touch';
import type { LoadRequest } from './level_data';
import { loadLevel } from './load/loader';
import { element, onClick, onOpen, showError, showLevel, showProgress } from './panel';
import { View } from './view';
import { Walkthrough } from './walkthrough';
import { Headset } from './xr/headset';

function open(walkthrough: Walkthrough, request: LoadRequest): void {
    const name = request.file?.name ?? 'the house';
    const failed = (cause: unknown) => {
        showError(`Cannot open ${name}`, cause);
        // A file that was dropped at once has cancelled the load of the house.
        if (request.file && !walkthrough.level) loadLevel({}, { done: (house) => walkthrough.show(house) });
    };
    showProgress(`Opening ${name}`, 0);
    loadLevel(request, {
        progress: (stage, fraction) => showProgress(`Opening ${name}: ${stage}`, fraction),
        failed,
        done(level) {
            try {
                walkthrough.show(level);
                showLevel(request, level.notices);
            } catch (error) {
                failed(error);
            }
        },
    });
}

async function start(): Promise<void> {
    await VRC.init();
    const canvas = element<HTMLCanvasElement>('view');
    const devices = [new Keyboard(), new Mouse(canvas), new Touch(canvas, element('stick'))];
    const walkthrough = new Walkthrough(new View(canvas), devices);
    Object.assign(window, { walkthrough }); // For the browser's console and for tests.

    open(walkthrough, {});
    onOpen((request) => open(walkthrough, request));
    onClick('restart', () => walkthrough.restart());
    onClick('enter', () => void walkthrough.headset.enter().catch((error) => showError('Cannot enter VR', error)));
    const offerVr = async () => (element('enter').hidden = !(await Headset.isSupported()));
    navigator.xr?.addEventListener('devicechange', () => void offerVr());
    await offerVr();
}

start().catch((error) => showError('Cannot start. This page needs WebGL 2 and WebAssembly SIMD', error));
