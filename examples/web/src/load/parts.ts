// Flattens a tree of three.js objects into parts: triangles in world space, each part with one material.
import { DoubleSide, InstancedMesh, Matrix3, Matrix4, Mesh, Vector2, Vector3 } from 'three';
import type { BufferAttribute, MeshPhysicalMaterial, Object3D } from 'three';
import type { Batch, Surface } from '../level_data';
import { roleOf, type Role } from './roles';

export interface Part extends Omit<Batch, 'edges'> {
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

function readIndices({ geometry }: Mesh, mirrored: boolean): Uint32Array {
    const {
        index,
        attributes: { position },
    } = geometry;
    const count = (index ?? position).count;
    const indices = new Uint32Array(count - (count % 3));
    for (let i = 0; i < indices.length; i++) {
        const corner = mirrored ? i + 2 - 2 * (i % 3) : i;
        indices[i] = index ? index.getX(corner) : corner;
        if (indices[i] >= position.count) throw new Error('a triangle names a vertex that does not exist');
    }
    return indices;
}

function readPositions(mesh: Mesh, transform: Matrix4): Float32Array {
    const positions = new Float32Array(3 * mesh.geometry.attributes.position.count);
    const point = new Vector3();
    for (let i = 0; 3 * i < positions.length; i++) {
        mesh.getVertexPosition(i, point)
            .applyMatrix4(transform)
            .toArray(positions, 3 * i);
        if (!Number.isFinite(point.lengthSq())) throw new Error('a vertex has a coordinate that is not a number');
    }
    return positions;
}

function readNormals(attribute: BufferAttribute, count: number, transform: Matrix4): Float32Array {
    const normals = new Float32Array(3 * count);
    const matrix = new Matrix3().getNormalMatrix(transform);
    const normal = new Vector3();
    for (let i = 0; i < count; i++)
        normal
            .fromBufferAttribute(attribute, i)
            .applyNormalMatrix(matrix)
            .toArray(normals, 3 * i);
    return normals;
}

function readUvs({ geometry }: Mesh, count: number, { map }: Material): Float32Array | undefined {
    if (!map) return undefined;
    const attribute = geometry.attributes[`uv${map.channel || ''}`] as BufferAttribute | undefined;
    const uvs = new Float32Array(2 * count);
    const uv = new Vector2();
    if (map.matrixAutoUpdate) map.updateMatrix();
    for (let i = 0; attribute && i < count; i++)
        uv.fromBufferAttribute(attribute, i)
            .applyMatrix3(map.matrix)
            .toArray(uvs, 2 * i);
    return uvs;
}

function readColors({ geometry }: Mesh, count: number, material: Material): Uint16Array {
    const attribute = geometry.attributes.color as BufferAttribute | undefined;
    const glow = material.emissive && !material.emissiveMap ? material.emissive.toArray() : [0, 0, 0];
    const opacity = material.opacity * (1 - (1 - GLASS_OPACITY) * (material.transmission ?? 0));
    const factor = [...material.color.toArray().map((value, channel) => value + glow[channel]), opacity];
    const colors = new Uint16Array(4 * count);
    for (let i = 0; i < colors.length; i++) {
        const channel = i % 4;
        const own = attribute && channel < attribute.itemSize ? attribute.getComponent(i >> 2, channel) : 1;
        colors[i] = 65535 * Math.min(own * factor[channel], 1);
    }
    return colors;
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
export function collectParts(root: Object3D): Part[] {
    const parts: Part[] = [];
    root.updateMatrixWorld(true);
    root.traverse((node) => {
        const mesh = node as Mesh;
        if (!(node instanceof Mesh) || !mesh.geometry.hasAttribute('position')) return;
        const role = roleOf(mesh);
        if (role === 'volume') return;
        const material = mesh.material as Material;
        const { count } = mesh.geometry.attributes.position;
        const normals = mesh.geometry.attributes.normal as BufferAttribute | undefined;
        const shared = {
            surface: surfaceOf(material),
            role,
            colors: readColors(mesh, count, material),
            uvs: readUvs(mesh, count, material),
        };
        for (const transform of transformsOf(mesh)) {
            parts.push({
                ...shared,
                positions: readPositions(mesh, transform),
                indices: readIndices(mesh, transform.determinant() < 0),
                normals: normals && readNormals(normals, count, transform),
            });
        }
    });
    return parts.filter((part) => part.indices.length > 0);
}
