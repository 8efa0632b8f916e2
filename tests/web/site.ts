// Builds and serves the page with the example's own scripts, and starts Chromium.
import assert from 'node:assert/strict';
import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import puppeteer, { type Browser } from 'puppeteer-core';

const example = fileURLToPath(new URL('../../examples/web', import.meta.url));

/** Only a failing test waits this long. */
export const TIMEOUT = 120_000;

class Site {
    /** Scratch files. The page is built into its folder `dist`. */
    folder = '';
    url = '';
    browser!: Browser;
    private server?: ChildProcess;

    async start(): Promise<void> {
        this.folder = mkdtempSync(join(tmpdir(), 'vrcollide-web-'));
        const dist = join(this.folder, 'dist');
        execFileSync(process.execPath, [join(example, 'build.js'), dist]);
        const server = spawn(process.execPath, [join(example, 'serve.js'), '0', dist], {
            stdio: ['ignore', 'pipe', 'inherit'],
        });
        this.server = server;
        for await (const line of createInterface(server.stdout)) {
            this.url = /http:\S+/.exec(line)?.[0] ?? '';
            break;
        }
        assert.ok(this.url, 'the server prints its address');
        this.browser = await puppeteer.launch({
            executablePath: process.env.CHROMIUM,
            timeout: TIMEOUT,
            protocolTimeout: TIMEOUT,
            args: [
                '--enable-unsafe-swiftshader',
                '--disable-quic',
                '--disable-component-update',
                ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
            ],
        });
    }

    async stop(): Promise<void> {
        this.server?.kill();
        await this.browser?.close();
        rmSync(this.folder, { recursive: true, force: true });
    }
}

export const site = new Site();
