// Fades the view to black. The triangle is in clip space, so it covers each eye whatever its projection.
import { BufferGeometry, Float32BufferAttribute, Mesh, ShaderMaterial } from 'three';

export class Fade {
    private readonly opacity = { value: 0 };
    readonly object = new Mesh(
        new BufferGeometry().setAttribute('position', new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3)),
        new ShaderMaterial({
            uniforms: { opacity: this.opacity },
            vertexShader: 'void main() { gl_Position = vec4(position, 1.0); }',
            fragmentShader: 'uniform float opacity; void main() { gl_FragColor = vec4(0.0, 0.0, 0.0, opacity); }',
            transparent: true,
            depthTest: false,
            depthWrite: false,
        }),
    );

    constructor() {
        Object.assign(this.object, { frustumCulled: false, renderOrder: 1, visible: false });
    }

    /** From 0 for a clear view to 1 for black. */
    set(opacity: number): void {
        this.opacity.value = Math.min(opacity, 1);
        this.object.visible = opacity > 0;
    }
}
