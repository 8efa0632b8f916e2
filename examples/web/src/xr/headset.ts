// The WebXR session, and what happens in each of its frames.
import { CapsuleGeometry, Matrix4, Mesh, MeshLambertMaterial } from 'three';
import type * as VRC from 'vrcollide';
import type { Player } from '../player';
import type { View } from '../view';
import { Controllers } from './controllers';
import { Fade } from './fade';
import { RoomScale } from './room_scale';
import { TeleportArc } from './teleport_arc';

const SNAP_TURN = Math.PI / 6;
/** The view is black when the head is this deep in a wall. */
const FADE_DEPTH = 0.12;

export class Headset {
    readonly arc = new TeleportArc();
    private readonly fade = new Fade();
    private readonly roomScale: RoomScale;
    private readonly hand = new Matrix4();
    private controllers?: Controllers;

    static async isSupported(): Promise<boolean> {
        return (await navigator.xr?.isSessionSupported('immersive-vr').catch(() => false)) ?? false;
    }

    constructor(
        private readonly view: View,
        private readonly player: Player,
    ) {
        this.roomScale = new RoomScale(player, view.rig);
        view.scene.add(this.arc.object, this.fade.object);
        const grip = new CapsuleGeometry(0.018, 0.08).rotateX(Math.PI / 2).translate(0, 0, 0.05);
        for (const index of [0, 1]) {
            const wand = new Mesh(grip, new MeshLambertMaterial({ color: 0x39424a }));
            view.rig.add(view.renderer.xr.getController(index).add(wand));
        }
        view.renderer.xr.addEventListener('sessionend', () => this.leave());
    }

    async enter(): Promise<void> {
        const { xr } = this.view.renderer;
        if (!navigator.xr || xr.isPresenting) return;
        const session = await navigator.xr.requestSession('immersive-vr', { requiredFeatures: ['local-floor'] });
        this.controllers = new Controllers(session);
        this.anchor();
        await xr.setSession(session);
        xr.getReferenceSpace()?.addEventListener('reset', () => this.anchor());
    }

    /** Call it after the player has been placed. */
    anchor(): void {
        this.roomScale.anchor();
        this.arc.object.visible = false;
    }

    step(scene: VRC.Scene, frame: XRFrame, dt: number): void {
        const { controllers, player, arc } = this;
        const space = this.view.renderer.xr.getReferenceSpace();
        const head = space && frame.getViewerPose(space);
        if (!controllers || !head) return this.fade.set(1);

        controllers.update();
        player.yaw += controllers.turn * SNAP_TURN;
        if (controllers.released && arc.object.visible && arc.landing.canStand) {
            player.walker.teleport(arc.landing.place);
            this.anchor();
        }
        this.fade.set(this.roomScale.step(scene, head.transform, controllers.move, dt) / FADE_DEPTH);

        const hand = controllers.aiming && frame.getPose(controllers.aiming.targetRaySpace, space);
        if (hand)
            arc.aim(
                player.walker,
                scene,
                this.hand.fromArray(hand.transform.matrix).premultiply(this.view.rig.matrixWorld),
            );
        else arc.object.visible = false;
    }

    private leave(): void {
        this.controllers = undefined;
        this.arc.object.visible = false;
        this.fade.set(0);
        this.player.pitch = 0;
        this.view.rig.position.set(0, 0, 0);
        this.view.rig.rotation.set(0, 0, 0);
    }
}
