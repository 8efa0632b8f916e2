// Reads the controllers of a WebXR session.
import { Vector2 } from 'three';

const DEAD_ZONE = 0.15;
/** A stick counts as pushed beyond the first of these, until it is back within the second. */
const PUSHED = 0.7;
const RELEASED = 0.3;

export class Controllers {
    /** The left stick: x is right and y is back. */
    readonly move = new Vector2();
    /** 1 in the frame of a snap turn to the left, and -1 to the right. */
    turn = 0;
    /** The hand that aims the teleport arc, by its trigger, a pinch or the right stick. */
    aiming?: XRInputSource;
    /** Whether that hand has just let go. A controller that is switched off, or a system menu, does not count. */
    released = false;
    private readonly selecting = new Set<XRInputSource>();
    private rightStick: 'centred' | 'aiming' | 'turned' = 'centred';

    constructor(private readonly session: XRSession) {
        session.addEventListener('selectstart', (event) => this.selecting.add(event.inputSource));
        session.addEventListener('selectend', (event) => this.selecting.delete(event.inputSource));
    }

    update(): void {
        const sources = this.session.visibilityState === 'visible' ? [...this.session.inputSources] : [];
        const [left, right] = ['left', 'right'].map((hand) => sources.find((source) => source.handedness === hand));

        this.move.fromArray(stickOf(left));
        if (this.move.length() < DEAD_ZONE) this.move.set(0, 0);

        const [x, y] = stickOf(right);
        this.turn = 0;
        if (Math.hypot(x, y) < RELEASED) {
            this.rightStick = 'centred';
        } else if (this.rightStick === 'centred' && Math.abs(x) > PUSHED) {
            this.rightStick = 'turned';
            this.turn = -Math.sign(x);
        } else if (this.rightStick === 'centred' && y < -PUSHED) {
            this.rightStick = 'aiming';
        }

        const before = this.aiming;
        this.aiming = this.rightStick === 'aiming' ? right : sources.find((source) => this.selecting.has(source));
        this.released = before !== undefined && !this.aiming && sources.includes(before);
    }
}

/** In the xr-standard mapping, axes 0 and 1 are a touchpad, and 2 and 3 a thumbstick. */
function stickOf(source?: XRInputSource): number[] {
    const axes = source?.gamepad?.axes ?? [];
    const first = axes.length >= 4 ? 2 : 0;
    return [axes[first] ?? 0, axes[first + 1] ?? 0];
}
