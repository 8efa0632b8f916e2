// One tab with the page in it. A frame runs only when a test asks for it, so no result depends on the machine's speed.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before } from 'node:test';
import { PNG } from 'pngjs';
import type { KeyInput, Page, Viewport } from 'puppeteer-core';
import type { Walkthrough } from '../../examples/web/src/walkthrough';
import { site, TIMEOUT } from './site';

declare global {
    const walkthrough: Walkthrough;
    const clock: { step: number; run(count: number, draws?: boolean): void; painted(): Promise<void> };
}

export type Point = [number, number, number];

/** It replaces the page's clock. Software rendering is slow, so the scene is drawn only for pictures. */
const CLOCK = `
    globalThis.__name = (f) => f; // tsx wraps named functions in this call.
    const callbacks = new Map();
    let now = 0, lastId = 0;
    const request = requestAnimationFrame.bind(window);
    performance.now = () => now;
    window.requestAnimationFrame = (callback) => (callbacks.set(++lastId, callback), lastId);
    window.cancelAnimationFrame = (id) => callbacks.delete(id);
    globalThis.clock = {
        step: 0.25,
        painted: () => new Promise((done) => request(() => request(done))),
        run(count, draws = false) {
            walkthrough.view.scene.visible = draws;
            for (let i = 0; i < count; i++) {
                now += 1000 * this.step;
                for (const [id, callback] of [...callbacks]) if (callbacks.delete(id)) callback(now);
            }
        },
    };`;

/** No walk in these tests takes more frames. */
const MAX_FRAMES = 2000;

export function assertNear(actual: number | number[], expected: number | number[], tolerance = 0.02): void {
    const [a, b] = [[actual].flat(), [expected].flat()];
    assert.ok(
        b.every((value, i) => Math.abs(a[i] - value) <= tolerance),
        `${a.join()} is not within ${tolerance} of ${b.join()}`,
    );
}

export class Tab {
    page!: Page;
    private readonly errors: unknown[] = [];

    /** Opens the tab for the tests of the present suite. `script` runs before the page's own. */
    constructor(viewport: Partial<Viewport> = {}, script = '') {
        before(async () => {
            this.page = await site.browser.newPage();
            this.page.setDefaultTimeout(TIMEOUT);
            this.page.on('pageerror', (error) => this.errors.push(error));
            await this.page.setViewport({ width: 240, height: 180, ...viewport });
            await this.page.evaluateOnNewDocument(`{ ${script};\n${CLOCK} }`);
            await this.page.goto(site.url);
            assert.deepEqual(await this.loaded(), { failed: false, message: '' });
            await this.page.evaluate(() => clock.painted()); // Until then, the browser may take a touch for a scroll.
        });
        afterEach(() => assert.deepEqual(this.errors.splice(0), []));
        after(() => this.page.close());
    }

    /** Waits for an event in the page. No frame runs meanwhile. */
    async waitFor(condition: () => unknown): Promise<void> {
        await this.page.waitForFunction(condition, { polling: 50 });
    }

    async frames(count = 2): Promise<void> {
        await this.page.evaluate((count) => clock.run(count), count);
    }

    /** Runs frames until a condition holds. */
    async runUntil(condition: () => boolean): Promise<void> {
        const isMet = await this.page.evaluate(`Array.from({ length: ${MAX_FRAMES} }).some(() => {
            clock.run(1);
            return (${condition.toString()})();
        })`);
        assert.ok(isMet, `it never holds: ${condition.toString()}`);
    }

    async place([x, y, z]: Point, yaw = 0): Promise<void> {
        await this.page.evaluate(
            (pose) => {
                walkthrough.player.place(pose);
                walkthrough.headset.anchor();
            },
            { position: { x, y, z }, yaw },
        );
        await this.frames();
    }

    feet(): Promise<Point> {
        return this.page.evaluate((): Point => {
            const { x, y, z } = walkthrough.player.walker.report.position;
            return [x, y, z];
        });
    }

    yaw(): Promise<number> {
        return this.page.evaluate(() => walkthrough.player.yaw);
    }

    /** Waits until the walker has stopped, and returns where. */
    async rest(): Promise<Point> {
        await this.frames();
        await this.runUntil(() => {
            const { velocity, grounded } = walkthrough.player.walker.report;
            return grounded && Math.hypot(velocity.x, velocity.y, velocity.z) < 0.01;
        });
        return this.feet();
    }

    /** Holds keys until something stops the walker. */
    async walk(...keys: KeyInput[]): Promise<Point> {
        for (const key of keys) await this.page.keyboard.down(key);
        const end = await this.rest();
        for (const key of keys) await this.page.keyboard.up(key);
        return end;
    }

    /** Drags files onto the page, as from a file manager. */
    async drop(...files: string[]): Promise<void> {
        const session = await this.page.createCDPSession();
        const data = { items: [], files, dragOperationsMask: 1 };
        await this.page.evaluate(() => {
            Object.assign(window, { dropped: new Promise((done) => addEventListener('drop', done, { once: true })) });
        });
        for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
            await session.send('Input.dispatchDragEvent', { type, x: 120, y: 120, data });
        }
        await this.page.evaluate('dropped.then(() => {})');
        await session.detach();
    }

    /** Waits for the end of a load. */
    async loaded(): Promise<{ failed: boolean; message: string }> {
        await this.waitFor(() => document.querySelector('#progress[hidden]') !== null);
        const status = await this.page.$eval('#status', (e) => ({
            failed: e.className === 'error',
            message: e.textContent.trim(),
        }));
        if (!status.failed) await this.frames();
        return status;
    }

    async open(name: string, bytes: Uint8Array | string): ReturnType<Tab['loaded']> {
        await this.drop(save(name, bytes));
        return this.loaded();
    }

    /** Draws one frame, and returns the canvas. */
    async picture(name: string): Promise<PNG> {
        const url = await this.page.evaluate(() => {
            dispatchEvent(new Event('resize')); // The page skips a frame in which nothing has changed.
            clock.run(1, true);
            return walkthrough.view.renderer.domElement.toDataURL();
        });
        const bytes = Buffer.from(url.split(',')[1], 'base64');
        if (process.env.VRC_SCREENSHOTS) writeFileSync(join(process.env.VRC_SCREENSHOTS, `${name}.png`), bytes);
        return PNG.sync.read(bytes);
    }
}

export function save(name: string, bytes: Uint8Array | string): string {
    const path = join(site.folder, name);
    writeFileSync(path, bytes);
    return path;
}

/** The colours of a picture's pixels, between two fractions of its width. */
export function pixels({ width, height, data }: PNG, from = 0, to = 1): Point[] {
    return Array.from({ length: width * height }, (_, i): Point => [
        data[4 * i],
        data[4 * i + 1],
        data[4 * i + 2],
    ]).filter((_, i) => i % width >= from * width && i % width < to * width);
}

/** From 0 to 255. */
export function brightness(colors: Point[]): number {
    return colors.reduce((sum, [r, g, b]) => sum + (r + g + b) / 3, 0) / colors.length;
}
