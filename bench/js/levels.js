// Reads the real levels as one indexed triangle mesh each, in metres.
import { readdirSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';

const METRES_PER_UNIT = { hotel_room: 0.001 };

/** A file with "_meshopt" in its name is a compressed copy of another level. */
export function findLevels(folder) {
    return readdirSync(folder).filter((file) => /\.(glb|obj)$/i.test(file) && !file.includes('_meshopt'))
        .map((file) => ({ name: parse(file).name, path: join(folder, file) }));
}

async function readObject(path) {
    const bytes = readFileSync(path);
    if (/\.obj$/i.test(path)) return new OBJLoader().parse(bytes.toString());
    const noTextures = { name: 'no textures', loadMaterial: async () => new THREE.MeshBasicMaterial() };
    return (await new GLTFLoader().register(() => noTextures).parseAsync(new Uint8Array(bytes).buffer, '')).scene;
}

export async function readLevel({ name, path }) {
    const root = await readObject(path), positions = [], indices = [], vertex = new THREE.Vector3();
    root.scale.setScalar(METRES_PER_UNIT[name] ?? 1);
    root.updateMatrixWorld(true);
    root.traverse(({ isMesh, geometry, matrixWorld }) => {
        if (!isMesh) return;
        const { index, attributes: { position } } = geometry, first = positions.length / 3;
        for (let i = 0; i < position.count; i++)
            positions.push(...vertex.fromBufferAttribute(position, i).applyMatrix4(matrixWorld));
        for (let i = 0; i < (index ?? position).count; i++) indices.push(first + (index ? index.getX(i) : i));
    });
    return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}
