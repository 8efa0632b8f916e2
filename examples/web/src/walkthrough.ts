// The frame loop, and the change from one level to the next.
import { Intent, type Device } from './input/intent';
import { Level } from './level';
import type { LevelData } from './level_data';
import { Player } from './player';
import type { View } from './view';
import { Headset } from './xr/headset';

/** A longer frame, as after the page was hidden, counts as this many seconds. */
const MAX_FRAME = 0.5;
/** A player who falls this far below the level starts again. */
const MAX_FALL = 20;

export class Walkthrough {
    readonly player = new Player();
    readonly headset: Headset;
    level?: Level;
    private lastTime = -Infinity;

    constructor(
        readonly view: View,
        private readonly devices: Device[],
    ) {
        this.headset = new Headset(view, this.player);
        view.renderer.setAnimationLoop((time, frame) => this.runFrame(time, frame));
    }

    /** If it throws, the present level stays. */
    show(data: LevelData): void {
        const level = new Level(data);
        this.level?.dispose();
        this.level = level;
        this.view.show(level);
        this.restart();
    }

    restart(): void {
        if (this.level) this.player.place(this.level.start);
        this.headset.anchor();
    }

    private runFrame(time: number, frame?: XRFrame): void {
        const { level, player, view } = this;
        // The clock of a WebXR session need not continue that of the window.
        const dt = Math.min(Math.max((time - this.lastTime) / 1000, 1e-4), MAX_FRAME);
        this.lastTime = time;
        const intent = new Intent();
        for (const device of this.devices) device.read(intent, dt);
        if (!level) return;

        if (frame) {
            this.headset.step(level.scene, frame, dt);
        } else {
            player.step(level.scene, intent, dt);
            player.aim(view.camera);
        }
        if (player.walker.report.position.y < level.bottom - MAX_FALL) this.restart();
        view.draw();
    }
}
