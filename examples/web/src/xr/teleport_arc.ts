// The teleport pointer: green with a ring where the walker can stand, and red with a cross where it cannot.
import * as THREE from 'three';
import * as VRC from 'vrcollide';

const SPEED = 7;
const DOTS = 40;
const ALLOWED = 0x18c964;
const REFUSED = 0xf0281e;

export class TeleportArc {
    readonly object = new THREE.Group();
    readonly landing = new VRC.Landing();
    private readonly arc = { origin: new THREE.Vector3(), velocity: new THREE.Vector3(), gravity: 9.81, duration: 2 };
    private readonly material = new THREE.MeshBasicMaterial({ toneMapped: false });
    private readonly dots = new THREE.InstancedMesh(new THREE.IcosahedronGeometry(1, 1), this.material, DOTS);
    private readonly ring = new THREE.Mesh(
        new THREE.TorusGeometry(0.25, 0.025, 6, 32).rotateX(Math.PI / 2),
        this.material,
    );
    private readonly cross = new THREE.Group();
    private readonly dot = new THREE.Object3D();

    constructor() {
        for (const angle of [Math.PI / 4, -Math.PI / 4]) {
            this.cross.add(new THREE.Mesh(new THREE.BoxGeometry(0.4, 0.05, 0.03).rotateZ(angle), this.material));
        }
        this.dots.frustumCulled = false;
        this.object.add(this.dots, this.ring, this.cross);
        this.object.visible = false;
    }

    /** Casts and shows the arc of a hand that points along its own -z. */
    aim(walker: VRC.Walker, scene: VRC.Scene, hand: THREE.Matrix4): void {
        const { arc, dot } = this;
        arc.origin.setFromMatrixPosition(hand);
        arc.velocity.setFromMatrixColumn(hand, 2).multiplyScalar(-SPEED);
        const { canStand, place, hit } = walker.castArc(scene, arc, null, this.landing);

        for (let i = 0; i < DOTS; i++) {
            const t = (hit.t * (i + 1)) / DOTS;
            dot.position.copy(arc.origin).addScaledVector(arc.velocity, t).y -= (arc.gravity * t * t) / 2;
            dot.scale.setScalar(0.006 + 0.03 * t);
            dot.updateMatrix();
            this.dots.setMatrixAt(i, dot.matrix);
        }
        this.dots.instanceMatrix.needsUpdate = true;
        this.material.color.set(canStand ? ALLOWED : REFUSED);
        this.ring.visible = canStand;
        this.ring.position.copy(place);
        this.cross.visible = !canStand;
        this.cross.position.copy(hit.position);
        this.cross.lookAt(dot.position.copy(hit.position).add(hit.normal));
        this.object.visible = true;
    }
}
