// Keyboard and mouse, in our own house. The expected places are its walls, less the radius of 0.2 m.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertNear, brightness, pixels, Tab, type Point } from './tab';

declare const mouse: { x: number };

export const STAIR_FOOT: Point = [-4.2, 0, 6];
export const GALLERY_WALL: Point = [-4.2, 3, -0.7];

export function screenTests(): void {
    const tab = new Tab();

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

    it('jumps and crouches', async () => {
        const eye = () => tab.page.evaluate(() => walkthrough.view.camera.position.y);
        await tab.place([0, 0, 6]);
        await tab.page.keyboard.press('Space');
        await tab.frames(1);
        assertNear(await eye(), 1.62 + 3.8 * 0.25 - (9.81 * 0.25 ** 2) / 2, 0.05);
        await tab.rest();
        await tab.page.keyboard.down('KeyC');
        await tab.frames(8);
        await tab.page.keyboard.up('KeyC');
        assertNear(await eye(), 0.95, 0.05);
    });

    it('draws nothing while nothing changes', async () => {
        const drawn = () => tab.page.evaluate(() => walkthrough.view.renderer.info.render.frame);
        await tab.place([0, 0, 6]);
        await tab.frames(8);
        const before = await drawn();
        await tab.frames(8);
        assert.equal(await drawn(), before);
        await tab.page.keyboard.press('ArrowLeft');
        await tab.frames(1);
        assert.equal(await drawn(), before + 1);
    });

    it('captures the mouse, and looks with it', async () => {
        await tab.page.mouse.click(60, 150);
        await tab.waitFor(() => document.pointerLockElement !== null);
        // The browser may add moves of its own after a capture, so the test counts all that arrive.
        await tab.page.evaluate(() => {
            clock.run(1);
            walkthrough.player.yaw = 0;
            Object.assign(window, { mouse: { x: 0 } });
            addEventListener('pointermove', (event) => (mouse.x += event.movementX));
        });
        await tab.page.mouse.move(160, 150);
        await tab.waitFor(() => mouse.x !== 0);
        const [yaw, x] = await tab.page.evaluate(() => {
            clock.run(1);
            return [walkthrough.player.yaw, mouse.x];
        });
        assertNear(yaw, -0.0025 * x, 1e-6);
    });
}
