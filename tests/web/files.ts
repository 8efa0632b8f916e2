// Dropped files: formats, the rules for buildings, and files that cannot be read.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { it } from 'node:test';
import { EXTMeshGPUInstancing } from '@gltf-transform/extensions';
import { PNG } from 'pngjs';
import { editGlb, Model, NORTH_WALL, simpleRoom } from './models';
import { site } from './site';
import { assertNear, brightness, pixels, save, Tab } from './tab';

const OPENED = { failed: false, message: '' };

export function fileTests(): void {
    const tab = new Tab();
    const assertSimpleRoom = async () => {
        await tab.place([1, 0, 1]);
        assertNear(await tab.walk('KeyW'), NORTH_WALL);
    };

    it('reads Draco, and picks the model among the files of a drop', async () => {
        await tab.drop(save('notes.txt', 'text'), save('draco.GLB', await simpleRoom().glb('draco')));
        assert.deepEqual(await tab.loaded(), OPENED);
        await assertSimpleRoom();
    });

    it('reads meshopt with quantized positions, from the file button', async () => {
        const path = save('meshopt.glb', await simpleRoom(true).glb('meshopt'));
        const [chooser] = await Promise.all([tab.page.waitForFileChooser(), tab.page.click('#open')]);
        await chooser.accept([path]);
        await tab.waitFor(() => document.querySelector('h1')?.textContent === 'meshopt.glb');
        await assertSimpleRoom();
    });

    it('starts in the largest room, facing along it, and brightens its dark walls', async () => {
        const model = new Model()
            .room([-1, 0, -1], [1, 2.6, 1])
            .room([4, 0, 0], [16, 2.6, 3], { grey: 0.1 })
            .room([-9, 0, 0], [-6, 2.6, 3]);
        await tab.open('rooms.glb', await model.glb());
        const [[x, y, z], yaw] = [await tab.feet(), await tab.yaw()];
        assert.ok(x > 4 && x < 16 && z > 0 && z < 3 && Math.abs(y) < 0.02, `it starts at ${x}, ${y}, ${z}`);
        const ahead = x - 4 * Math.sin(yaw);
        assert.ok(
            ahead > 4 && ahead < 16 && Math.abs(z - 4 * Math.cos(yaw) - 1.5) < 1.5,
            `it faces a wall, at a yaw of ${yaw}`,
        );
        assert.ok(brightness(pixels(await tab.picture('rooms'))) > 140);
    });

    it('draws the children of a door and passes them, sees through glass, and meets instances', async () => {
        const model = simpleRoom();
        const leaf = model.box([2, 0, 3], [0, 2.6, 3.05], model.cube([1, 0, 0, 1])); // It is mirrored.
        model.root.addChild(model.document.createNode('IfcDoor: Single 0.9').addChild(leaf));
        model.box([0, 0, 4], [3, 2.6, 4.02], model.cube([0, 0, 1, 0.1]));
        const instances = model.document
            .createExtension(EXTMeshGPUInstancing)
            .createInstancedMesh()
            .setAttribute('TRANSLATION', model.vectors(Float32Array.of(2, 0, 5, 0.5, 0, 0.5)));
        model.box([0, 0, 0], [1, 1, 1]).setExtension('EXT_mesh_gpu_instancing', instances);
        await tab.open('door.glb', await model.glb());
        await tab.place([1, 0, 4.5]);
        const middle = pixels(await tab.picture('door'), 0.45, 0.55);
        const [red, green, blue] = middle[middle.length >> 1];
        assert.ok(red > 150 && green < 80 && blue < 120, `the door behind the glass is ${red}, ${green}, ${blue}`);
        assertNear(await tab.walk('KeyW'), [1, 0, 4.22]);
        await tab.place([1, 0, 3.7]);
        assertNear(await tab.walk('KeyW'), [1, 0, 1.7]);
    });

    it('passes the parts whose names have the word that is typed', async () => {
        const model = simpleRoom();
        model.box([0, 0, 4], [3, 2.6, 4.05], model.cube(), 'FrontDoor_2');
        model.box([0, 0, 2], [3, 2.6, 2.05], model.cube(), 'Outdoor screen');
        await tab.open('named.glb', await model.glb());
        await tab.place([1, 0, 5]);
        assertNear(await tab.walk('KeyW'), [1, 0, 4.25]);
        await tab.page.type('#doors', 'door\n');
        assert.deepEqual(await tab.loaded(), OPENED);
        await tab.place([1, 0, 5]);
        assertNear(await tab.walk('KeyW'), [1, 0, 2.25]);
    });

    for (const [unit, scale] of [
        ['mm', 1000],
        ['cm', 100],
    ] as const) {
        it(`scales a model in ${unit}`, async () => {
            const model = simpleRoom();
            model.root.setScale([scale, scale, scale]);
            assert.match(
                (await tab.open(`${unit}.glb`, await model.glb())).message,
                new RegExp(`seems to be in ${unit}`),
            );
            await assertSimpleRoom();
        });
    }

    it('lets the menu override the unit', async () => {
        const model = simpleRoom();
        model.root.setScale([1 / 0.3048, 1 / 0.3048, 1 / 0.3048]);
        await tab.open('feet.glb', await model.glb());
        await tab.page.select('#units', 'ft');
        assert.deepEqual(await tab.loaded(), OPENED);
        await assertSimpleRoom();
    });

    it('moves a model with map coordinates to the origin', async () => {
        const model = simpleRoom();
        model.root.setTranslation([500_000, 0, 6_000_000]);
        assert.deepEqual(await tab.open('map.glb', await model.glb()), OPENED);
        await tab.place(await tab.feet());
        const north = await tab.walk('KeyW');
        assertNear((await tab.walk('KeyS'))[2] - north[2], 5.6);
    });

    it('starts in front of a model that has no floor', async () => {
        const model = new Model();
        model.box([0, 0, 0], [0.8, 2, 0.8]);
        await tab.open('pillar.glb', await model.glb());
        assertNear(await tab.walk('KeyW'), [0.4, 0, 1]);
    });

    it('stands an object on the ground', async () => {
        const model = new Model();
        model.box([0, -0.5, 0], [1, 0.5, 1]);
        await tab.open('cube.glb', await model.glb());
        assertNear(await tab.walk('KeyW'), [0.5, -0.5, 1.2]);
    });

    it('lays the ground at the way out, and keeps it out of the basement', async () => {
        const model = new Model().room([0, 7, 0], [4, 9.8, 4]).room([0, 10, 0], [4, 12.8, 4], { open: true });
        model.box([0, 7, 4.2], [4, 7.2, 9]); // A sunken yard, and its three walls.
        for (const x of [-0.2, 4]) model.box([x, 7, 4], [x + 0.2, 10, 9.2]);
        model.box([0, 7, 9], [4, 10, 9.2]);
        await tab.open('basement.glb', await model.glb());
        for (const [x, z, floor] of [
            [-3, 2, 10],
            [2, 2, 10],
            [2, 7, 7.2],
            [2, 30, 10],
        ]) {
            await tab.place([x, 10.5, z]);
            assertNear(await tab.rest(), [x, floor, z]);
        }
    });

    it('starts on the ground inside a house that has no floor', async () => {
        const model = new Model().room([0, 0, 0], [8, 2.6, 6]);
        model.root.listChildren()[0].dispose();
        model.box([1, 0.7, 1], [3, 0.75, 2]); // A table.
        await tab.open('floorless.glb', await model.glb());
        const [x, y, z] = await tab.rest();
        assertNear([x, z], [4, 3], 2.8);
        assertNear(y, 0);
    });

    it('starts on the entrance storey when the basement is a little larger', async () => {
        const model = new Model().room([0, -3, 0], [6, -0.4, 6.4]).room([0, 0, 0], [6, 2.6, 6], { open: true });
        await tab.open('storeys.glb', await model.glb());
        assertNear((await tab.rest())[1], 0);
    });

    it('starts on a thick slab, and not in it', async () => {
        const model = new Model();
        model.box([0, -3, 0], [10, 0, 10]);
        await tab.open('slab.glb', await model.glb());
        const [x, y, z] = await tab.rest();
        assertNear([x, z], [5, 5], 4);
        assertNear(y, 0);
    });

    it('starts at the building on a wide site', async () => {
        const model = new Model().room([300, 0, 300], [310, 2.6, 310], { open: true });
        model.box([-500, -0.3, -500], [500, -0.1, 500]);
        await tab.open('site.glb', await model.glb());
        const [x, , z] = await tab.rest();
        assertNear([x, z], [305, 305], 5);
    });

    it('draws a texture with its transform', async () => {
        const image = new PNG({ width: 4, height: 1 });
        image.data.set([0, 0, 255, 255, 0, 0, 255, 255, 0, 255, 0, 255, 0, 255, 0, 255]);
        const glb = editGlb(await simpleRoom().glb(), (json) => {
            const extensions = { KHR_texture_transform: { offset: [0.75, 0.5] } }; // It moves (0, 0) onto the green.
            json.images = [{ uri: `data:image/png;base64,${PNG.sync.write(image).toString('base64')}` }];
            json.textures = [{ source: 0 }];
            json.materials[0] = { pbrMetallicRoughness: { baseColorTexture: { index: 0, extensions } } };
            Object.assign(json, { extensionsUsed: Object.keys(extensions) });
        });
        assert.deepEqual(await tab.open('texture.glb', glb), OPENED);
        assert.ok(pixels(await tab.picture('texture')).every(([r, g, b]) => g > 100 && g > 2 * Math.max(r, b)));
    });

    it('shows nothing of the slivers behind a wall', async () => {
        const model = simpleRoom();
        const bar = model.cube();
        for (let i = 0; i < 1500; i++) {
            const [y, z] = [(i * 0.618) % 9, -8 - ((i * 0.377) % 20)];
            model.box([2, y, z], [60, y + 0.02, z + 0.02], bar, 'IfcDoor');
        }
        await tab.open('slivers.glb', await model.glb());
        await tab.place([1.5, 0, 0.5], -0.3);
        const colors = pixels(await tab.picture('slivers')).map((color) => brightness([color]));
        const [darkest, usual] = [Math.min(...colors), colors[colors.length >> 1]];
        assert.ok(darkest > 0.85 * usual, `a pixel is ${darkest} on a wall of ${usual}`);
    });

    it('keeps its level and names the cause when a file cannot be read', async () => {
        const good = await simpleRoom().glb();
        await tab.open('good.glb', good);
        const files: [Uint8Array | string, RegExp][] = [
            ['', /it is empty/],
            ['v 0 0 0\n', /not a GLB file/],
            [good.subarray(0, good.length - 9), /cut short/],
            [editGlb(good, (json) => (json.accessors[0].bufferView = 99)), /damaged/],
            [(await simpleRoom().glb('draco')).fill(255, -40), /damaged|Decod/],
            [editGlb(good, (json) => (json.nodes[1].children = [0])), /its own ancestor/],
            [editGlb(good, (json) => (json.nodes[0].children = [])), /no solid triangles/],
        ];
        for (const [bytes, cause] of files) {
            const { failed, message } = await tab.open('bad.glb', bytes);
            assert.ok(failed && message.startsWith('Cannot open bad.glb: '), message);
            assert.match(message, cause);
        }
        await tab.drop(site.folder);
        assert.match((await tab.loaded()).message, /it is a folder/);
        assert.equal(await tab.page.$eval('h1', (e) => e.textContent), 'good.glb');
        await assertSimpleRoom();
    });

    it('draws frames during a load, lets a second drop replace it, and frees the old level', async () => {
        const geometries = async () => {
            await tab.picture('room');
            return tab.page.evaluate(() => walkthrough.view.renderer.info.memory.geometries);
        };
        const room = await simpleRoom().glb();
        await tab.open('first.glb', room);
        const [count, oldScene] = [await geometries(), await tab.page.evaluateHandle(() => walkthrough.level!.scene)];

        // The worker of this load never gets its request, so it is still running at the second drop.
        const running = await tab.page.evaluateHandle(() => {
            const running = new Set<Worker>();
            window.Worker = class extends Worker {
                postMessage(request: { file: File }) {
                    running.add(this);
                    if (request.file.name !== 'slow.glb') super.postMessage(request);
                }
                terminate() {
                    running.delete(this);
                    super.terminate();
                }
            };
            return running;
        });
        await tab.drop(save('slow.glb', room));
        await assertSimpleRoom();
        assert.equal(await tab.page.$eval('#message', (e) => e.textContent), 'Opening slow.glb');
        assert.deepEqual(await tab.open('second.glb', room), OPENED);
        assert.equal(await running.evaluate(({ size }) => size), 0);
        assert.equal(await geometries(), count);
        await assert.rejects(
            oldScene.evaluate((scene) => scene.bounds()),
            /dispose/,
        );
    });

    const levels = process.env.VRC_LEVELS ?? '';
    const skip = !existsSync(levels) && 'VRC_LEVELS names no folder';
    it('opens real levels on a floor, in a bright view', { skip }, async () => {
        const paths = readdirSync(levels)
            .filter((name) => name.endsWith('.glb'))
            .map((name) => join(levels, name))
            .sort((a, b) => statSync(a).size - statSync(b).size);
        for (const path of process.env.VRC_ALL_LEVELS ? paths : paths.slice(0, 1)) {
            await tab.drop(path);
            assert.equal((await tab.loaded()).failed, false, path);
            const { x, y, z } = await tab.page.evaluate(() => walkthrough.level!.start.position);
            assertNear(await tab.rest(), [x, y, z]);
            assert.ok(brightness(pixels(await tab.picture(basename(path)))) > 100, path);
        }
    });
}
