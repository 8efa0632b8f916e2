// Small buildings whose answers are known by construction, written by a glTF library that the page does not use.
import { Document, NodeIO, type Mesh } from '@gltf-transform/core';
import * as extensions from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import type { Point } from './tab';

const CUBE_FACES = [
    0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5,
];

export class Model {
    readonly document = new Document();
    readonly root = this.document.createNode();
    private readonly buffer = this.document.createBuffer();

    constructor() {
        this.document.createScene().addChild(this.root);
    }

    vectors(values: Float32Array<ArrayBuffer> | Uint16Array<ArrayBuffer>, type: 'VEC3' | 'SCALAR' = 'VEC3') {
        return this.document.createAccessor().setType(type).setArray(values).setBuffer(this.buffer);
    }

    /** The cube from 0 to 1, in quantized coordinates if `quantized`. */
    cube(color = [0.7, 0.7, 0.7, 1], quantized = false): Mesh {
        const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [i & 1, (i >> 1) & 1, i >> 2]);
        if (quantized) this.document.createExtension(extensions.KHRMeshQuantization).setRequired(true);
        const positions = quantized
            ? this.vectors(Uint16Array.from(corners, (value) => 65535 * value)).setNormalized(true)
            : this.vectors(Float32Array.from(corners));
        const material = this.document
            .createMaterial()
            .setBaseColorFactor(color as [number, number, number, number])
            .setAlphaMode(color[3] < 1 ? 'BLEND' : 'OPAQUE');
        return this.document.createMesh().addPrimitive(
            this.document
                .createPrimitive()
                .setMaterial(material)
                .setAttribute('POSITION', positions)
                .setIndices(this.vectors(Uint16Array.from(CUBE_FACES), 'SCALAR')),
        );
    }

    /** A corner that is below `from` on an odd number of axes makes a mirrored node. */
    box(from: Point, to: Point, mesh = this.cube(), name = '') {
        const node = this.document
            .createNode(name)
            .setMesh(mesh)
            .setTranslation(from)
            .setScale(to.map((value, axis) => value - from[axis]) as Point);
        this.root.addChild(node);
        return node;
    }

    /** A closed room whose inside spans from `from` to `to`. The wall at high z may be left out. */
    room([x0, y0, z0]: Point, [x1, y1, z1]: Point, { open = false, quantized = false, grey = 0.7 } = {}): this {
        const cube = this.cube([grey, grey, grey, 1], quantized);
        this.box([x0 - 0.2, y0 - 0.2, z0 - 0.2], [x1 + 0.2, y0, z1 + 0.2], cube);
        this.box([x0 - 0.2, y1, z0 - 0.2], [x1 + 0.2, y1 + 0.2, z1 + 0.2], cube);
        this.box([x0, y0, z0], [x0 - 0.2, y1, z1], cube);
        this.box([x1, y0, z0], [x1 + 0.2, y1, z1], cube);
        this.box([x0, y0, z0], [x1, y1, z0 - 0.2], cube);
        if (!open) this.box([x0, y0, z1], [x1, y1, z1 + 0.2], cube);
        return this;
    }

    async glb(compression?: 'draco' | 'meshopt'): Promise<Uint8Array> {
        const io = new NodeIO().registerExtensions(extensions.ALL_EXTENSIONS);
        if (compression === 'draco') {
            io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
            this.document.createExtension(extensions.KHRDracoMeshCompression).setRequired(true);
        } else if (compression === 'meshopt') {
            await MeshoptEncoder.ready;
            io.registerDependencies({ 'meshopt.encoder': MeshoptEncoder });
            this.document.createExtension(extensions.EXTMeshoptCompression).setRequired(true);
        }
        return io.writeBinary(this.document);
    }
}

/** A room of 3 m by 6 m. A walker at (1, 0, 1) who goes towards -z stops at NORTH_WALL. */
export function simpleRoom(quantized = false): Model {
    return new Model().room([0, 0, 0], [3, 2.6, 6], { quantized });
}
export const NORTH_WALL: Point = [1, 0, 0.2];

/** Rewrites the JSON of a GLB. */
export function editGlb(glb: Uint8Array, edit: (json: Record<string, Record<string, unknown>[]>) => void): Buffer {
    const bytes = Buffer.from(glb);
    const end = 20 + bytes.readUInt32LE(12);
    const json = JSON.parse(bytes.toString('utf8', 20, end)) as Parameters<typeof edit>[0];
    edit(json);
    const text = JSON.stringify(json);
    const chunk = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
    const result = Buffer.concat([bytes.subarray(0, 20), chunk, bytes.subarray(end)]);
    result.writeUInt32LE(result.length, 8);
    result.writeUInt32LE(chunk.length, 12);
    return result;
}
