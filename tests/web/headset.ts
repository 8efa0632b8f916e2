// WebXR in our own house, with iwer's emulated headset and controllers.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { beforeEach, it } from 'node:test';
import type { XRDevice } from 'iwer';
import { Model } from './models';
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
        await tab.waitFor(() => !document.getElementById('enter')!.hidden);
        await tab.page.click('#enter');
        await tab.waitFor(() => walkthrough.view.renderer.xr.isPresenting);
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
        await tab.runUntil(() => walkthrough.player.walker.report.position.z < -0.69);
        await tab.frames();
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

    it('never gets an eye or the walker out of a closed room, whatever the user does', async () => {
        // The walls are 1 mm thick, the ceiling is lower than the head gets, and there is floor outside.
        const model = new Model();
        model.box([-20, -0.2, -20], [20, 0, 20]);
        model.box([-1, 1.9, -1], [1, 1.901, 1]);
        for (const at of [-1.001, 1]) {
            model.box([at, 0, -1], [at + 0.001, 1.9, 1]);
            model.box([-1, 0, at], [1, 1.9, at + 0.001]);
        }
        model.box([0.6, 0, -1], [1, 0.3, 0]);
        await tab.open('closed.glb', await model.glb());
        await tab.place([0, 0, 0]);
        const { nearest, teleports, refusals } = await tab.page.evaluate(actAtRandom, 900);
        assert.ok(nearest > 0.1 && nearest < 0.17, `an eye or the walker's axis came within ${nearest} of a wall`);
        assert.ok(teleports > 5 && refusals > 5, `${teleports} teleports and ${refusals} refusals`);
    });
}

/** Runs in the page. It leans, steps, ducks, turns and teleports at several frame rates, from a fixed seed. */
function actAtRandom(rounds: number) {
    let seed = 1;
    const random = (from: number, to: number) => from + (to - from) * ((seed = (seed * 16807) % 2147483647) / 2 ** 31);
    const { left, right } = device.controllers;
    const { view, player, headset } = walkthrough;
    const result = { nearest: Infinity, teleports: 0, refusals: 0 };
    for (let round = 0; round < rounds; round++) {
        clock.step = [1 / 90, 1 / 30, 0.5][round % 3];
        const stride = round % 10 ? 0.2 : 3;
        const [x, z] = [device.position.x + random(-stride, stride), device.position.z + random(-stride, stride)];
        device.position.set(x, random(0.3, 2.2), z);
        for (const { quaternion } of [device, right!]) {
            quaternion.set(random(-1, 1), random(-1, 1), random(-1, 1), random(-1, 1)).normalize();
        }
        right!.position.set(x + random(-0.9, 0.9), random(0.2, 2.2), z + random(-0.9, 0.9));
        left!.updateAxes('thumbstick', random(-1, 1), random(-1, 1));
        right!.updateAxes('thumbstick', round % 4 ? 0 : Math.sign(random(-1, 1)), 0);
        right!.updateButtonValue('trigger', round % 2);
        clock.run(1);

        if (headset.arc.object.visible) result[headset.arc.landing.canStand ? 'teleports' : 'refusals']++;
        const feet = player.walker.report.position;
        const eyes = view.renderer.xr.getCamera().cameras.map((eye) => eye.matrixWorld.elements.slice(12, 15));
        for (const [x, y, z] of [[feet.x, feet.y + 0.2, feet.z], ...eyes]) {
            result.nearest = Math.min(result.nearest, 1 - Math.abs(x), 1 - Math.abs(z), y, 1.9 - y);
        }
    }
    return result;
}
