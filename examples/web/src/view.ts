// The renderer, the camera and the lights.
import * as THREE from 'three';
import type { Level } from './level';

const SKY = 0xcfe2f3;

/** SwiftShader gives a depth of NaN to some slivers that it clips, and they show through walls as black specks. */
const DISCARD_NAN = '\nif (!(gl_FragCoord.z > 0.0 && gl_FragCoord.w > 0.0)) discard;\n';

function isSwiftShader(gl: WebGLRenderingContext | WebGL2RenderingContext): boolean {
    const info = gl.getExtension('WEBGL_debug_renderer_info');
    return info !== null && String(gl.getParameter(info.UNMASKED_RENDERER_WEBGL)).includes('SwiftShader');
}

export class View {
    readonly renderer: THREE.WebGLRenderer;
    readonly scene = new THREE.Scene();
    /** The near plane's corners stay inside the walker's capsule, and inside the head's sphere in a headset. */
    readonly camera = new THREE.PerspectiveCamera(70, 1, 0.05, 1000);
    /** The camera's parent. In a headset it is the origin of the tracked space. */
    readonly rig = new THREE.Group();
    private readonly sun = new THREE.DirectionalLight(0xfff3e0);
    private readonly drawnFrom = new THREE.Matrix4();
    private stale = true;

    constructor(private readonly canvas: HTMLCanvasElement) {
        this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
        if (isSwiftShader(this.renderer.getContext())) THREE.ShaderChunk.clipping_planes_fragment += DISCARD_NAN;
        this.renderer.toneMapping = THREE.NeutralToneMapping;
        this.renderer.shadowMap.enabled = true;
        this.renderer.shadowMap.autoUpdate = false;
        this.renderer.xr.enabled = true;
        this.scene.background = new THREE.Color(SKY);
        this.scene.fog = new THREE.Fog(SKY, 40, 400);

        // Faces that look along each of the six axes get a different brightness, and none is dark.
        const fill = new THREE.DirectionalLight(0xe8f0ff, 0.6);
        fill.position.set(-3, 0, -1.2);
        this.sun.position.set(12, 22, 16);
        this.sun.shadow.mapSize.set(2048, 2048);
        this.sun.shadow.normalBias = 0.03;
        Object.assign(this.sun.shadow.camera, { left: -20, right: 20, bottom: -20, top: 20, far: 60 });
        this.scene.add(new THREE.HemisphereLight(0xffffff, 0xf4f1ec, 2.5), this.sun, fill, this.rig.add(this.camera));

        const redraw = () => (this.stale = true);
        window.addEventListener('resize', redraw);
        canvas.addEventListener('webglcontextrestored', () => (this.renderer.shadowMap.needsUpdate = redraw()));
        this.renderer.xr.addEventListener('sessionend', redraw);
    }

    show(level: Level): void {
        this.scene.add(level.object);
        this.sun.castShadow = level.shadows;
        this.sun.intensity = level.shadows ? 2 : 1.3;
        this.stale = this.renderer.shadowMap.needsUpdate = true;
    }

    /** Draws a frame, unless it would be the same as the last. */
    draw(): void {
        if (!this.renderer.xr.isPresenting) {
            this.rig.updateMatrixWorld();
            const { elements } = this.camera.matrixWorld;
            const moved = this.drawnFrom.elements.some((value, i) => Math.abs(value - elements[i]) > 1e-4);
            if (!this.stale && !moved) return;
            if (this.stale) this.fitToCanvas();
            this.drawnFrom.copy(this.camera.matrixWorld);
            this.stale = false;
        }
        this.renderer.render(this.scene, this.camera);
    }

    private fitToCanvas(): void {
        const { clientWidth: width, clientHeight: height } = this.canvas;
        this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
        this.camera.aspect = width / height;
        this.camera.fov = width < height ? 90 : 70;
        this.camera.updateProjectionMatrix();
    }
}
