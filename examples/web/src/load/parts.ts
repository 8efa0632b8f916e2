// Flattens a tree of three.js objects into parts: triangles in world space, each part with one material.
import { BufferAttribute, BufferGeometry, DoubleSide, InstancedMesh, Matrix4, Mesh, Vector3 } from 'three';
import type { MeshPhysicalMaterial, Object3D } from 'three';
import type { Surface } from '../level_data';
import { roleOf, type Role } from './roles';

export interface Part {
    /** It is indexed, and has the attributes of a Batch. */
    geometry: BufferGeometry;
    surface: Surface;
    role: Role;
}

export const isSolid = (part: Part) => part.role !== 'door';

type Material = Partial<MeshPhysicalMaterial> & Pick<MeshPhysicalMaterial, 'color' | 'opacity' | 'alphaTest'>;

/** The opacity of fully transmissive glass, which is drawn by blending. */
const GLASS_OPACITY = 0.25;

function surfaceOf(material: Material): Surface {
    const { map } = material;
    return {
        texture: map ? { image: map.image as ImageBitmap, wrapS: map.wrapS, wrapT: map.wrapT } : undefined,
        transparent:
            (material.transparent && (material.opacity < 1 || Boolean(map) || material.vertexColors)) ||
            Boolean(material.transmission),
        alphaTest: material.alphaTest,
        doubleSided: material.side === DoubleSide,
        unlit: material.type === 'MeshBasicMaterial',
    };
}

function readIndices({ geometry }: Mesh, mirrored: boolean): BufferAttribute {
    const vertexCount = geometry.attributes.position.count;
    const count = geometry.index?.count ?? vertexCount;
    const indices = new Uint32Array(count - (count % 3));
    for (let i = 0; i < indices.length; i++) {
        const corner = mirrored ? i + 2 - 2 * (i % 3) : i;
        indices[i] = geometry.index?.getX(corner) ?? corner;
        if (indices[i] >= vertexCount) throw new Error('a triangle names a vertex that does not exist');
    }
    return new BufferAttribute(indices, 1);
}

function readPositions(mesh: Mesh, transform: Matrix4): BufferAttribute {
    const positions = new Float32Array(3 * mesh.geometry.attributes.position.count);
    const point = new Vector3();
    for (let i = 0; 3 * i < positions.length; i++) {
        mesh.getVertexPosition(i, point).applyMatrix4(transform);
        if (!Number.isFinite(point.lengthSq())) throw new Error('a vertex has a coordinate that is not a number');
        point.toArray(positions, 3 * i);
    }
    return new BufferAttribute(positions, 3);
}

/** Copies an attribute, which may be quantized, interleaved or missing. */
function readFloats({ geometry: { attributes } }: Mesh, name: string, size: number): BufferAttribute {
    const floats = new Float32Array(size * attributes.position.count);
    for (let i = 0; name in attributes && i < floats.length; i++) {
        floats[i] = attributes[name].getComponent(Math.floor(i / size), i % size);
    }
    return new BufferAttribute(floats, size);
}

function readColors({ geometry }: Mesh, material: Material): BufferAttribute {
    const attribute = geometry.attributes.color as BufferAttribute | undefined;
    const glow = material.emissive && !material.emissiveMap ? material.emissive.toArray() : [0, 0, 0];
    const opacity = material.opacity * (1 - (1 - GLASS_OPACITY) * (material.transmission ?? 0));
    const factor = [...material.color.toArray().map((value, channel) => value + glow[channel]), opacity];
    const colors = new Uint16Array(4 * geometry.attributes.position.count);
    for (let i = 0; i < colors.length; i++) {
        const channel = i % 4;
        const own = attribute && channel < attribute.itemSize ? attribute.getComponent(i >> 2, channel) : 1;
        colors[i] = 65535 * Math.min(own * factor[channel], 1);
    }
    return new BufferAttribute(colors, 4, true);
}

function readGeometry(mesh: Mesh, transform: Matrix4): BufferGeometry {
    const material = mesh.material as Material;
    const geometry = new BufferGeometry();
    if (mesh.geometry.hasAttribute('normal')) geometry.setAttribute('normal', readFloats(mesh, 'normal', 3));
    if (material.map) {
        material.map.updateMatrix();
        const uvs = readFloats(mesh, `uv${material.map.channel || ''}`, 2);
        geometry.setAttribute('uv', uvs.applyMatrix3(material.map.matrix));
    }
    // Only the normals are transformed here. The positions are transformed while they are still doubles.
    return geometry
        .applyMatrix4(transform)
        .setAttribute('position', readPositions(mesh, transform))
        .setAttribute('color', readColors(mesh, material))
        .setIndex(readIndices(mesh, transform.determinant() < 0));
}

function transformsOf(mesh: Mesh): Matrix4[] {
    if (!(mesh instanceof InstancedMesh)) return [mesh.matrixWorld];
    return Array.from({ length: mesh.count }, (_, i) => {
        const transform = new Matrix4();
        mesh.getMatrixAt(i, transform);
        return transform.premultiply(mesh.matrixWorld);
    });
}

/** Applies transforms, instances, morph weights and skins. Points and lines are left out. */
export function collectParts(root: Object3D, doorWord = ''): Part[] {
    const parts: Part[] = [];
    root.updateMatrixWorld(true);
    root.traverse((node) => {
        const mesh = node as Mesh;
        if (!(node instanceof Mesh) || !mesh.geometry.hasAttribute('position')) return;
        const role = roleOf(mesh, doorWord);
        if (role === 'volume') return;
        const surface = surfaceOf(mesh.material as Material);
        for (const matrix of transformsOf(mesh)) parts.push({ geometry: readGeometry(mesh, matrix), surface, role });
    });
    return parts.filter(({ geometry }) => geometry.index!.count > 0);
}
