// Touch and the layout, at a small phone's size.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { simpleRoom } from './models';
import { assertNear, Tab } from './tab';

declare const touches: { moves: number; ends: number };

/** A touch may reach the page after the call that sent it has returned, so the tests wait for these counts. */
const COUNTER = `
    globalThis.touches = { moves: 0, ends: 0 };
    addEventListener('pointermove', (event) => (touches.moves += event.movementX || event.movementY ? 1 : 0));
    addEventListener('pointerup', () => touches.ends++)`;

export function phoneTests(): void {
    const tab = new Tab({ width: 320, height: 568, isMobile: true, hasTouch: true }, COUNTER);

    it('walks with one finger while another looks, also after a long press', async () => {
        await tab.place([4.4, 0, 0.3]);
        const stick = await tab.page.touchscreen.touchStart(60, 400);
        await setTimeout(1200);
        await stick.move(60, 340);
        await tab.waitFor(() => touches.moves >= 1);
        assertNear(await tab.rest(), [4.4, 0, -0.7]);

        const look = await tab.page.touchscreen.touchStart(290, 400);
        await look.move(190, 400);
        await tab.waitFor(() => touches.moves >= 2);
        await tab.frames(4); // A second at 2 m/s, along the wall.
        assertNear(await tab.yaw(), 0.5);
        const end = [4.4 - 2 * Math.sin(0.5), 0, -0.7];
        assertNear(await tab.feet(), end);

        await look.end();
        await stick.end();
        await tab.waitFor(() => touches.ends === 2);
        assertNear(await tab.rest(), end);
    });

    it('keeps its controls and messages on the screen, and apart', async () => {
        await tab.open(`${'a-long-name-'.repeat(8)}.glb`, await simpleRoom().glb());
        await tab.open(`${'unbroken'.repeat(12)}.glb`, 'not a model');
        const boxes = await tab.page.$$eval('header, #status, footer', (all) =>
            all.map((e) => e.getBoundingClientRect().toJSON() as DOMRect),
        );
        let above = 0;
        for (const { left, right, top, bottom } of boxes.filter(({ height }) => height > 0)) {
            assert.ok(left >= 0 && right <= 320 && top >= above && bottom <= 568, JSON.stringify(boxes));
            above = bottom;
        }
        assert.ok(above > 500);
    });
}
