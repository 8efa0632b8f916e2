// WebXR in our own house, with iwer's emulated headset and controllers.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { beforeEach, it } from 'node:test';
import type { XRDevice } from 'iwer';
import { GALLERY_WALL, STAIR_FOOT } from './screen';
import { assertNear, brightness, pixels, Tab, type Point } from './tab';

declare const device: XRDevice;

const EMULATOR = `${readFileSync(new URL('node_modules/iwer/build/iwer.min.js', import.meta.url), 'utf8')};
    globalThis.device = new IWER.XRDevice(IWER.metaQuest3, { stereoEnabled: true });
    device.installRuntime({ forceInstall: true })`;

/** The user stands away from the middle of the tracked space, so that a turn about its origin would show. */
const HEAD: Point = [1, 1.6, 0.5];
/** How far a level hand at 1.2 m throws the arc, at 7 m/s. */
const THROW = 7 * Math.sqrt((2 * 1.2) / 9.81);

export function headsetTests(): void {
    const tab = new Tab({ width: 320 }, EMULATOR);

    const act = async <T extends unknown[]>(action: (...values: T) => unknown, ...values: T) => {
        await tab.page.evaluate(action as (...values: unknown[]) => unknown, ...values);
        await tab.frames();
    };
    const moveHead = (dx: number, dz: number) =>
        act((x, y, z) => void device.position.set(x, y, z), HEAD[0] + dx, HEAD[1], HEAD[2] + dz);
    const holdHand = (dz: number) =>
        act((x, z) => void device.controllers.right!.position.set(x, 1.2, z), HEAD[0], HEAD[2] + dz);
    const stick = (hand: 'left' | 'right', x: number, y: number) =>
        act((hand, x, y) => device.controllers[hand]!.updateAxes('thumbstick', x, y), hand, x, y);
    const trigger = (value: number) =>
        act((value) => device.controllers.right!.updateButtonValue('trigger', value), value);
    /** The point between the eyes that are drawn. */
    const eyes = () =>
        tab.page.evaluate(() => {
            const [left, right] = walkthrough.view.renderer.xr
                .getCamera()
                .cameras.map((eye) => eye.matrixWorld.elements);
            return [12, 13, 14].map((i) => (left[i] + right[i]) / 2);
        });
    const eachEye = async (name: string) => {
        const picture = await tab.picture(name);
        return [pixels(picture, 0, 0.5), pixels(picture, 0.5, 1)];
    };
    const isRed = ([r, g, b]: Point) => r > 220 && g < 60 && b < 60;
    const isGreen = ([r, g, b]: Point) => r < 50 && g > 180 && b < 130;

    beforeEach(async () => {
        await tab.page.evaluate(([x, y, z]) => {
            device.position.set(x, y, z);
            device.quaternion.set(0, 0, 0, 1);
            device.controllers.right!.quaternion.set(0, 0, 0, 1);
        }, HEAD);
        if (await tab.page.evaluate(() => device.activeSession !== undefined)) return;
        await tab.place([2, 0, 6], 1);
        await tab.page.locator('#enter').click();
        await tab.until(() => walkthrough.view.renderer.xr.isPresenting);
        await tab.frames(3);
    });

    it('enters at the same place and facing the same way', async () => {
        assertNear(await eyes(), [2, 1.6, 6]);
        assertNear(await tab.page.evaluate(() => walkthrough.view.rig.rotation.y), 1);
        for (const eye of await eachEye('stereo')) assert.ok(brightness(eye) > 120);
    });

    it('climbs the stair with the stick', async () => {
        await tab.place(STAIR_FOOT);
        await stick('left', 0, -1);
        await tab.until(() => walkthrough.player.walker.report.position.z < -0.69);
        await stick('left', 0, 0);
        assertNear(await tab.feet(), GALLERY_WALL);
        assertNear(await eyes(), [-4.2, 4.6, -0.7]);
    });

    it('turns once for each push, about the head', async () => {
        await tab.place([0, 0, 6]);
        await stick('right', 1, 0);
        await tab.frames();
        await stick('right', 0, 0);
        assertNear(await tab.yaw(), -Math.PI / 6, 0.001);
        assertNear(await eyes(), [0, 1.6, 6], 0.005);
        await moveHead(0, -1); // A step forward goes the new way.
        assertNear(await tab.feet(), [0.5, 0, 6 - Math.sqrt(0.75)]);
    });

    it('teleports to the end of a green arc', async () => {
        await tab.place([2.3, 0, 7]);
        await holdHand(-0.3);
        await trigger(1);
        for (const eye of await eachEye('arc')) assert.ok(eye.some(isGreen) && !eye.some(isRed));
        await trigger(0);
        assertNear(await tab.feet(), [2.3, 0, 6.7 - THROW]);
        assertNear(await eyes(), [2.3, 1.6, 6.7 - THROW]);
    });

    it('shows a red arc at a wall, and stays', async () => {
        await tab.place([1.55, 0, 0.3]);
        await holdHand(-0.3);
        await stick('right', 0, -1);
        for (const eye of await eachEye('refused')) assert.ok(eye.some(isRed) && !eye.some(isGreen));
        await stick('right', 0, 0);
        assertNear(await tab.feet(), [1.55, 0, 0.3]);
    });

    it('refuses a hand that is held through a wall', async () => {
        await tab.place([4, 0, -0.65]);
        await holdHand(-0.6);
        await trigger(1);
        const hit = await tab.page.evaluate(() => walkthrough.headset.arc.landing.hit.position);
        assertNear([hit.y, hit.z], [0, -1.25 - THROW]); // It is free floor.
        await trigger(0);
        assertNear(await tab.feet(), [4, 0, -0.65]);
    });

    it('follows steps up to a wall, then holds the head back and fades both eyes', async () => {
        await tab.place([4, 0, 0]);
        await moveHead(0, -0.5);
        assertNear(await tab.feet(), [4, 0, -0.5]);
        for (const dz of [-1.3, -4]) {
            await moveHead(0, dz);
            assertNear(await tab.feet(), [4, 0, -0.7]);
            assertNear(await eyes(), [4, 1.6, -0.74]);
            for (const eye of await eachEye('in the wall')) assert.equal(brightness(eye), 0);
        }
        await moveHead(0, -3);
        for (const eye of await eachEye('out of the wall')) assert.ok(brightness(eye) > 60);
    });

    it('leaves at the same place and facing the same way', async () => {
        await tab.place([2, 0, 6]);
        await moveHead(0.5, 0);
        await act(() => void device.quaternion.set(0, Math.sin(0.2), 0, Math.cos(0.2)));
        await act(() => device.activeSession!.end());
        assertNear(
            await tab.page.evaluate(() => {
                const { camera } = walkthrough.view;
                return [...camera.matrixWorld.elements.slice(12, 15), camera.rotation.y];
            }),
            [2.5, 1.62, 6, 0.4],
        );
        assert.ok(brightness(pixels(await tab.picture('after'))) > 120);
    });
}
