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
export const TIMEOUT = 300_000;

class Site {
    /** Scratch files. The page is built into its folder `dist`. */
    folder = '';
    url = '';
    browser!: Browser;
    private readonly servers: ChildProcess[] = [];

    async start(): Promise<void> {
        this.folder = mkdtempSync(join(tmpdir(), 'vrcollide-web-'));
        const dist = join(this.folder, 'dist');
        execFileSync(process.execPath, [join(example, 'build.js'), dist]);
        this.url = await this.serve(dist);
        this.browser = await puppeteer.launch({
            executablePath: process.env.CHROMIUM,
            timeout: TIMEOUT,
            protocolTimeout: TIMEOUT,
            args: [
                '--enable-unsafe-swiftshader',
                '--disable-gpu-watchdog', // On a busy machine it would end the software renderer.
                '--disable-quic',
                '--disable-component-update',
                ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
            ],
        });
    }

    /** Returns the address. */
    async serve(folder: string): Promise<string> {
        const server = spawn(process.execPath, [join(example, 'serve.js'), '0', folder], {
            stdio: ['ignore', 'pipe', 'inherit'],
        });
        this.servers.push(server);
        for await (const line of createInterface(server.stdout)) return line.slice(line.indexOf('http:'));
        assert.fail('the server printed no address');
    }

    async stop(): Promise<void> {
        for (const server of this.servers) server.kill();
        await this.browser?.close();
        rmSync(this.folder, { recursive: true, force: true });
    }
}

export const site = new Site();
