// Keys go by their place on the keyboard, so WASD is ZQSD on a French one.
import type { Device, Intent } from './intent';

const TURN_SPEED = 2;
const ACTIONS: Record<string, string | undefined> = {
    KeyW: 'forward',
    ArrowUp: 'forward',
    KeyS: 'back',
    ArrowDown: 'back',
    KeyA: 'left',
    KeyD: 'right',
    ArrowLeft: 'turn left',
    ArrowRight: 'turn right',
    ShiftLeft: 'run',
    ShiftRight: 'run',
    Space: 'jump',
    KeyC: 'crouch',
};

export class Keyboard implements Device {
    private readonly held = new Set<string>();
    /** A key that goes down and up between two frames counts for one frame. */
    private readonly pressed = new Set<string>();

    constructor() {
        const releaseAll = () => {
            this.held.clear();
            this.pressed.clear();
        };
        window.addEventListener('keydown', (event) => {
            // macOS sends no keyup for a key that is released while Command is down.
            if (event.metaKey || event.ctrlKey || event.altKey) return releaseAll();
            const isForControl =
                event.target instanceof HTMLInputElement ||
                (event.target !== document.body && !event.code.startsWith('Key'));
            if (!ACTIONS[event.code] || isForControl) return;
            event.preventDefault();
            this.held.add(event.code);
            this.pressed.add(event.code);
        });
        window.addEventListener('keyup', (event) => this.held.delete(event.code));
        for (const type of ['blur', 'contextmenu', 'visibilitychange']) window.addEventListener(type, releaseAll);
    }

    read(intent: Intent, dt: number): void {
        const actions = new Set([...this.held, ...this.pressed].map((code) => ACTIONS[code]));
        const axis = (plus: string, minus: string) => Number(actions.has(plus)) - Number(actions.has(minus));
        this.pressed.clear();
        intent.forward += axis('forward', 'back');
        intent.right += axis('right', 'left');
        intent.yaw += axis('turn left', 'turn right') * TURN_SPEED * dt;
        intent.run ||= actions.has('run');
        intent.jump ||= actions.has('jump');
        intent.crouch ||= actions.has('crouch');
    }
}
