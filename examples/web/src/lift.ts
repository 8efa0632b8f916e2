// A lift that goes up and down, and carries the walker.
import { BoxGeometry, MathUtils, Mesh, MeshLambertMaterial, type Vector3Like } from 'three';
import * as VRC from 'vrcollide';

const WIDTH = 1.7;
const TRAVEL_SECONDS = 3.5;
const WAIT_SECONDS = 2.5;

export class Lift {
    readonly object: Mesh;
    private readonly instance: VRC.Instance;
    private time = 0;

    constructor(
        private readonly scene: VRC.Scene,
        private readonly bottom: Vector3Like,
        private readonly travel: number,
    ) {
        // The lift is a column that sinks into the floor, so that nobody can stand under it.
        const geometry = new BoxGeometry(WIDTH, travel + 0.1, WIDTH).translate(0, -(travel + 0.1) / 2, 0);
        this.object = new Mesh(geometry, new MeshLambertMaterial({ color: 0x8d99a3 }));
        this.object.add(
            new Mesh(
                new BoxGeometry(WIDTH + 0.02, 0.12, WIDTH + 0.02).translate(0, -0.055, 0),
                new MeshLambertMaterial({ color: 0xe3b23c }),
            ),
        );
        this.object.position.copy(bottom);
        this.object.updateMatrix();
        const mesh = new VRC.Mesh(geometry, { solid: true });
        this.instance = scene.add(mesh, { transform: this.object.matrix });
        mesh.dispose(); // The scene keeps it.
    }

    update(dt: number): void {
        this.time += dt;
        const phase = MathUtils.pingpong(this.time, TRAVEL_SECONDS + WAIT_SECONDS) - WAIT_SECONDS / 2;
        this.object.position.y = this.bottom.y + this.travel * MathUtils.smoothstep(phase, 0, TRAVEL_SECONDS);
        this.object.updateMatrix();
        this.scene.move(this.instance, this.object.matrix);
    }
}
