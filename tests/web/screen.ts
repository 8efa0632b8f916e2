// Keyboard, mouse and touch, in our own house. The expected places are its walls, less the radius of 0.2 m.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertNear, brightness, pixels, Tab, type Point } from './tab';

export const STAIR_FOOT: Point = [-4.2, 0, 6];
export const GALLERY_WALL: Point = [-4.2, 3, -0.7];

export function screenTests(): void {
    const tab = new Tab({ hasTouch: true });

    it('opens in a bright hall', async () => {
        assertNear(await tab.feet(), [0, 0, 7.2]);
        const colors = pixels(await tab.picture('house'));
        assert.ok(brightness(colors) > 120);
        assert.ok(new Set(colors.map(String)).size > 200);
    });

    for (const rate of [2, 20, 90]) {
        it(`climbs the stair at ${rate} frames a second`, async () => {
            await tab.place(STAIR_FOOT);
            await tab.page.evaluate((rate) => (clock.step = 1 / rate), rate);
            const end = await tab.walk('ShiftLeft', 'KeyW');
            await tab.page.evaluate(() => (clock.step = 0.25));
            assertNear(end, GALLERY_WALL);
        });
    }

    it('passes a door, and not the wall beside it', async () => {
        await tab.place([-1, 0, -2.5]);
        assertNear(await tab.walk('ShiftLeft', 'KeyD'), [4.7, 0, -2.5]);
        await tab.place([-1, 0, -1.6]);
        assertNear(await tab.walk('KeyD'), [-0.3, 0, -1.6]);
    });

    it('goes by the place of a key, and lets go of it when the focus is lost', async () => {
        await tab.place([1.55, 0, 0.3]);
        const session = await tab.page.createCDPSession();
        await session.send('Input.dispatchKeyEvent', { type: 'keyDown', key: 'z', code: 'KeyW' }); // A French keyboard.
        assertNear(await tab.rest(), [1.55, 0, -0.7]);
        await tab.page.evaluate(() => dispatchEvent(new Event('blur')));
        await tab.place([1.55, 0, 0.3]);
        assertNear(await tab.rest(), [1.55, 0, 0.3]);
    });

    it('rides the lift, and steps off at the gallery', async () => {
        await tab.place([3.5, 3.1, 1.9]);
        await tab.until(() => walkthrough.player.walker.report.position.y < 0.05);
        await tab.until(() => {
            const isUp = walkthrough.player.walker.report.position.y > 2.999;
            if (isUp) walkthrough.level!.lift!.update = () => {}; // However slow the next key press is, the lift waits.
            return isUp;
        });
        await tab.page.keyboard.down('KeyW');
        await tab.until(() => walkthrough.player.walker.report.position.z < -0.69);
        const [, y] = await tab.feet();
        await tab.page.keyboard.up('KeyW');
        assertNear(y, 3);
    });

    it('walks with one finger while another looks', async () => {
        await tab.place([4.4, 0, 0.3]);
        const stick = await tab.page.touchscreen.touchStart(40, 170);
        await stick.move(40, 110);
        assertNear(await tab.rest(), [4.4, 0, -0.7]);
        const look = await tab.page.touchscreen.touchStart(225, 150);
        await look.move(125, 150);
        await tab.until(() => walkthrough.player.walker.report.position.x < 4);
        assertNear(await tab.yaw(), 0.5);
        await look.end();
        await stick.end();
        const end = await tab.rest();
        await tab.frames();
        assertNear(await tab.feet(), end, 0.001);
    });

    it('looks with the mouse', async () => {
        await tab.place([0, 0, 6]);
        await tab.page.mouse.move(60, 150);
        await tab.page.mouse.down();
        await tab.until(() => document.pointerLockElement);
        await tab.page.mouse.move(61, 150);
        await tab.frames();
        const before = await tab.yaw();
        await tab.page.mouse.move(161, 150);
        await tab.frames();
        await tab.page.mouse.up();
        assertNear((await tab.yaw()) - before, -0.25);
    });
}
