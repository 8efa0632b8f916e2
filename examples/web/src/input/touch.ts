// A finger that lands on the left half is a stick. Any other finger looks, at the same time.
import { Vector2 } from 'three';
import type { Device, Intent } from './intent';

const STICK_PIXELS = 50;
const RADIANS_PER_PIXEL = 0.005;

interface Finger {
    id: number;
    from: Vector2;
    at: Vector2;
}

export class Touch implements Device {
    private stick?: Finger;
    private look?: Finger;
    private readonly looked = new Vector2();

    constructor(canvas: HTMLCanvasElement, ring: HTMLElement) {
        canvas.addEventListener('pointerdown', ({ pointerType, pointerId: id, clientX: x, clientY: y }) => {
            if (pointerType === 'mouse') return;
            const finger = { id, from: new Vector2(x, y), at: new Vector2(x, y) };
            if (this.stick || x >= canvas.clientWidth / 2) {
                this.look ??= finger;
                return;
            }
            this.stick = finger;
            Object.assign(ring.style, { left: `${x}px`, top: `${y}px` });
            ring.hidden = false;
        });
        canvas.addEventListener('pointermove', ({ pointerId, clientX: x, clientY: y }) => {
            if (pointerId === this.stick?.id) this.stick.at.set(x, y);
            if (pointerId === this.look?.id) this.looked.sub(this.look.at).add(this.look.at.set(x, y));
        });
        canvas.addEventListener('contextmenu', (event) => event.preventDefault()); // A long press would open it.
        for (const type of ['pointerup', 'pointercancel'] as const) {
            canvas.addEventListener(type, ({ pointerId }) => {
                if (pointerId === this.stick?.id) this.stick = undefined;
                if (pointerId === this.look?.id) this.look = undefined;
                ring.hidden = !this.stick;
            });
        }
    }

    read(intent: Intent): void {
        if (this.stick) {
            intent.right += (this.stick.at.x - this.stick.from.x) / STICK_PIXELS;
            intent.forward -= (this.stick.at.y - this.stick.from.y) / STICK_PIXELS;
        }
        intent.yaw -= this.looked.x * RADIANS_PER_PIXEL;
        intent.pitch -= this.looked.y * RADIANS_PER_PIXEL;
        this.looked.set(0, 0);
    }
}
