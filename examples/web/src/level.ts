// A loaded level: what is drawn, and what the walker collides with.
import * as THREE from 'three';
import * as VRC from 'vrcollide';
import type { Batch, LevelData, Pose, Surface } from './level_data';

export class Level {
    readonly object = new THREE.Group();
    readonly scene = new VRC.Scene();
    readonly start: Pose;
    readonly shadows: boolean;
    /** The height of the lowest solid point. */
    readonly bottom: number;
    /** Textures with one source share its memory on the GPU. */
    private readonly sources = new Map<ImageBitmap, THREE.Texture<ImageBitmap>['source']>();

    constructor({ batches, collision, start, shadows }: LevelData) {
        this.start = start;
        this.shadows = shadows;
        for (const bytes of collision) {
            const mesh = VRC.Mesh.load(bytes);
            this.scene.add(mesh);
            mesh.dispose(); // The scene keeps it.
        }
        this.bottom = this.scene.bounds().min.y;
        for (const batch of batches) this.object.add(this.makeMesh(batch), makeLines(batch.edges));
    }

    dispose(): void {
        this.scene.dispose();
        this.object.removeFromParent();
        this.object.traverse((node) => {
            const { geometry, material } = node as Partial<THREE.Mesh<THREE.BufferGeometry, THREE.MeshBasicMaterial>>;
            geometry?.dispose();
            material?.map?.dispose();
            material?.dispose();
        });
        for (const image of this.sources.keys()) image.close();
    }

    private makeTexture({ image, wrapS, wrapT }: NonNullable<Surface['texture']>): THREE.Texture {
        const texture = new THREE.Texture(image, undefined, wrapS, wrapT);
        texture.source = this.sources.get(image) ?? texture.source;
        this.sources.set(image, texture.source);
        return Object.assign(texture, { flipY: false, anisotropy: 4, colorSpace: 'srgb', needsUpdate: true });
    }

    private makeMesh({ surface, attributes, indices }: Batch): THREE.Mesh {
        const geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(indices, 1));
        for (const [name, { array, itemSize, normalized }] of Object.entries(attributes)) {
            geometry.setAttribute(name, new THREE.BufferAttribute(array, itemSize, normalized));
        }
        const settings = {
            vertexColors: true,
            map: surface.texture ? this.makeTexture(surface.texture) : null,
            transparent: surface.transparent,
            depthWrite: !surface.transparent,
            alphaTest: surface.alphaTest,
            side: surface.doubleSided ? THREE.DoubleSide : THREE.FrontSide,
            // Surfaces are pushed back a little, so that the lines along their creases show.
            polygonOffset: true,
            polygonOffsetFactor: 1,
            polygonOffsetUnits: 1,
        };
        const mesh = new THREE.Mesh(
            geometry,
            surface.unlit
                ? new THREE.MeshBasicMaterial(settings)
                : new THREE.MeshLambertMaterial({ ...settings, flatShading: !attributes.normal }),
        );
        mesh.castShadow = mesh.receiveShadow = this.shadows && !surface.transparent;
        return mesh;
    }
}

function makeLines(ends: Float32Array): THREE.LineSegments {
    const geometry = new THREE.BufferGeometry().setAttribute('position', new THREE.BufferAttribute(ends, 3));
    const material = new THREE.LineBasicMaterial({ color: 0, transparent: true, opacity: 0.22, depthWrite: false });
    return new THREE.LineSegments(geometry, material);
}
