// Nothing is sent anywhere, and nothing in a file becomes markup. The other host is a second server on loopback.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { createServer, get, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { after, before, it } from 'node:test';
import { editGlb, simpleRoom } from './models';
import { site } from './site';
import { save, Tab } from './tab';

export function privacyTests(): void {
    const tab = new Tab();
    const received: unknown[] = [];
    const server = createServer((request, response) => {
        received.push(request.url);
        response.writeHead(200, { 'Access-Control-Allow-Origin': '*' }).end();
    });
    let other = '';
    before(async () => {
        await once(server.listen(0, '127.0.0.1'), 'listening');
        other = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
        await fetch(`${other}/check`);
        assert.deepEqual(received.splice(0), ['/check']);
    });
    after(() => server.close().closeAllConnections());

    it('asks no host for what a file names', async () => {
        const asked: string[] = [];
        tab.page.on('request', (request) => asked.push(`${request.method()} ${request.url()}`));
        const room = await simpleRoom().glb();
        const textured = await tab.open(
            'textures.glb',
            editGlb(room, (json) => {
                json.images = [{ uri: `${other}/a.png` }, { uri: 'b.png' }];
                json.textures = [{ source: 0 }, { source: 1 }];
                json.materials[0] = {
                    pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
                    normalTexture: { index: 1 },
                };
            }),
        );
        assert.equal(textured.failed, false);
        assert.match(textured.message, /Textures .* are left out/);
        const split = await tab.open(
            'buffer.glb',
            editGlb(room, (json) => (json.buffers[0].uri = `${other}/c.bin`)),
        );
        assert.match(split.message, /its data is in another file/);
        assert.deepEqual(received, []);
        assert.deepEqual(
            asked.filter((line) => !/^GET (blob|data):/.test(line) && line !== `GET ${site.url}worker.js`),
            [],
        );
    });

    it('shows names and messages as text', async () => {
        const markup = '<img src=x onerror=alert(1)>';
        const room = await simpleRoom().glb();
        await tab.open(`${markup}.glb`, room);
        assert.equal(await tab.page.$eval('h1', (e) => e.textContent), `${markup}.glb`);
        const { message } = await tab.open(
            'uri.glb',
            editGlb(room, (json) => (json.buffers[0].uri = markup)),
        );
        assert.ok(message.includes(markup));
        assert.equal(await tab.page.$('img'), null);
    });

    it('has a policy that stops the page and its worker from reaching another host', async () => {
        const attempt = `Promise.all(['', '${other}'].map((host) =>
            fetch(new URL(host + '/style.css', origin)).then(() => 'sent', () => 'blocked')))`;
        assert.deepEqual(await tab.page.evaluate(attempt), ['sent', 'blocked']);

        // In a copy of the page, the worker makes the same attempts, and reports them as its error.
        const copy = join(site.folder, 'copy');
        cpSync(join(site.folder, 'dist'), copy, { recursive: true });
        save('copy/worker.js', `onmessage = async () => postMessage({ error: String(await ${attempt}) });`);
        await tab.page.goto(await site.serve(copy));
        assert.equal((await tab.loaded()).message, 'Cannot open the house: sent,blocked.');
        assert.deepEqual(received, []);
    });

    it('serves only the page, on the loopback address', async () => {
        const { hostname, port } = new URL(site.url);
        assert.equal(hostname, '127.0.0.1');
        save('private.txt', 'beside the folder that is served');
        for (const path of [
            '/../private.txt',
            '/%2e%2e/private.txt',
            '/..%2fprivate.txt',
            '/serve.js',
            '/%',
            '/main.js',
        ]) {
            const request = get({ hostname, port, path, agent: false }); // A kept connection could time out.
            const [response] = (await once(request, 'response')) as [IncomingMessage];
            assert.equal(response.resume().statusCode, path === '/main.js' ? 200 : 404, path);
        }
    });
}
