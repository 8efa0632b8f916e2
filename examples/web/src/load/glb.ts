// Reads a GLB into three.js objects, without any request for what the file names.
import { LoadingManager, type Object3D } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

interface Document {
    buffers?: { uri?: string }[];
    nodes?: { children?: number[] }[];
    extensionsUsed?: string[];
}

const isEmbedded = (uri: string) => /^data:/i.test(uri) || uri.startsWith(`blob:${self.origin}/`);

function checkHeader(bytes: ArrayBuffer): void {
    if (bytes.byteLength === 0) throw new Error('it is empty');
    const start = new TextDecoder().decode(bytes.slice(0, 256));
    if (start.trimStart().startsWith('{')) return; // A .gltf file, which may have its data embedded.
    if (!start.startsWith('glTF')) throw new Error('it is not a GLB file. Export the model as binary glTF 2.0');
    if (bytes.byteLength < 12 || bytes.byteLength < new DataView(bytes).getUint32(8, true)) {
        throw new Error(`it is cut short after ${bytes.byteLength} bytes`);
    }
}

function checkDocument({ buffers = [], nodes = [] }: Document): void {
    const outside = buffers.find(({ uri }) => uri !== undefined && !isEmbedded(uri));
    if (outside) throw new Error(`its data is in another file, ${outside.uri}. Export the model as one GLB`);

    // GLTFLoader would wait for ever on a cycle. No chain of parents is longer than the list of nodes.
    const parents = new Map(nodes.flatMap(({ children = [] }, parent) => children.map((child) => [child, parent])));
    for (const child of parents.keys()) {
        let node: number | undefined = child;
        for (let depth = 0; node !== undefined; depth++, node = parents.get(node)) {
            if (depth > nodes.length) throw new Error('one of its nodes is its own ancestor');
        }
    }
}

/** Returns the file's scene. Throws an Error whose message completes "Cannot open FILE: ". */
export async function readGlb(file: File, notices: string[]): Promise<Object3D> {
    const bytes = await file.arrayBuffer().catch(() => {
        throw new Error('it is a folder, or it has been moved or changed');
    });
    checkHeader(bytes);

    let missingImages = 0;
    const manager = new LoadingManager().setURLModifier((uri) => (isEmbedded(uri) ? uri : 'data:,'));
    manager.onError = () => missingImages++;
    const loader = new GLTFLoader(manager)
        .setMeshoptDecoder(MeshoptDecoder)
        .setDRACOLoader(new DRACOLoader().setDecoderPath(new URL('.', import.meta.url).href))
        .register((parser) => {
            checkDocument(parser.json as Document);
            return { name: 'checks' };
        })
        .register((parser) => ({
            // It replaces the plugin of this name, which refuses the whole file for want of a transcoder.
            name: 'KHR_texture_basisu',
            loadTexture(index) {
                const { textures } = parser.json as { textures: { source?: number; extensions?: object }[] };
                const { source, extensions = {} } = textures[index];
                if (source !== undefined || !('KHR_texture_basisu' in extensions)) return null;
                missingImages++;
                return Promise.resolve(null as never);
            },
        }));
    const { scene } = await loader.parseAsync(bytes, '');
    if (!scene) throw new Error('it has no scene');
    if (missingImages) notices.push('Textures that are outside the file, damaged or in KTX2 are left out.');
    return scene;
}
