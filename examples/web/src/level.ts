// A loaded level: what is drawn, and what the walker collides with.
import * as THREE from 'three';
import * as VRC from 'vrcollide';
import type { Batch, LevelData, Pose } from './level_data';
import { Lift } from './lift';

export class Level {
    readonly object = new THREE.Group();
    readonly scene = new VRC.Scene();
    readonly start: Pose;
    readonly shadows: boolean;
    readonly lift?: Lift;
    /** The height of the lowest solid point. */
    readonly bottom: number;
    private readonly textures = new Map<ImageBitmap, Map<string, THREE.Texture>>();

    constructor({ batches, collision, start, lift, shadows }: LevelData) {
        this.start = start;
        this.shadows = shadows;
        for (const bytes of collision) {
            const mesh = VRC.Mesh.load(bytes);
            this.scene.add(mesh);
            mesh.dispose(); // The scene keeps it.
        }
        this.bottom = this.scene.bounds().min.y;
        for (const batch of batches) this.object.add(this.makeMesh(batch), makeLines(batch.edges));
        if (lift) {
            this.lift = new Lift(this.scene, lift.position, lift.travel);
            this.object.add(this.lift.object);
        }
    }

    dispose(): void {
        this.scene.dispose();
        this.object.removeFromParent();
        this.object.traverse((node) => {
            const { geometry, material } = node as Partial<THREE.Mesh<THREE.BufferGeometry, THREE.Material>>;
            geometry?.dispose();
            material?.dispose();
        });
        for (const [image, textures] of this.textures) {
            textures.forEach((texture) => texture.dispose());
            image.close();
        }
    }

    private findTexture({ image, wrapS, wrapT }: NonNullable<Batch['surface']['texture']>): THREE.Texture {
        const byWrapping = this.textures.get(image) ?? new Map<string, THREE.Texture>();
        const key = `${wrapS} ${wrapT}`;
        const settings = {
            wrapS,
            wrapT,
            flipY: false,
            anisotropy: 4,
            colorSpace: THREE.SRGBColorSpace,
            needsUpdate: true,
        };
        const texture = byWrapping.get(key) ?? Object.assign(new THREE.Texture(image), settings);
        this.textures.set(image, byWrapping.set(key, texture));
        return texture;
    }

    private makeMesh({ surface, positions, indices, colors, normals, uvs }: Batch): THREE.Mesh {
        const geometry = new THREE.BufferGeometry()
            .setIndex(new THREE.BufferAttribute(indices, 1))
            .setAttribute('position', new THREE.BufferAttribute(positions, 3))
            .setAttribute('color', new THREE.BufferAttribute(colors, 4, true));
        if (normals) geometry.setAttribute('normal', new THREE.BufferAttribute(normals, 3));
        if (uvs) geometry.setAttribute('uv', new THREE.BufferAttribute(uvs, 2));
        const settings = {
            vertexColors: true,
            map: surface.texture ? this.findTexture(surface.texture) : null,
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
                : new THREE.MeshLambertMaterial({ ...settings, flatShading: !normals }),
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
