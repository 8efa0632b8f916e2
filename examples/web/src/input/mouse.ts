// A click captures the mouse for looking. Where the browser refuses that, dragging looks.
import type { Device, Intent } from './intent';

const RADIANS_PER_PIXEL = 0.0025;

export class Mouse implements Device {
    private x = 0;
    private y = 0;

    constructor(canvas: HTMLCanvasElement) {
        canvas.addEventListener('pointerdown', ({ pointerType, button }) => {
            if (pointerType !== 'mouse' || button !== 0 || document.pointerLockElement) return;
            Promise.resolve(canvas.requestPointerLock?.()).catch(() => undefined);
        });
        canvas.addEventListener('pointermove', ({ pointerType, buttons, movementX, movementY }) => {
            if (pointerType !== 'mouse' || !(document.pointerLockElement || buttons & 1)) return;
            this.x += movementX;
            this.y += movementY;
        });
    }

    read(intent: Intent): void {
        intent.yaw -= this.x * RADIANS_PER_PIXEL;
        intent.pitch -= this.y * RADIANS_PER_PIXEL;
        this.x = this.y = 0;
    }
}
