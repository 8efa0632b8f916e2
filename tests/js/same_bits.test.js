import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import test from 'node:test';
import * as THREE from 'three';
import * as VRC from 'vrcollide';
import { DT, random, sceneOf } from './support.js';

test('a walk among tilted boxes has the bits of the native library', () => {
    const shapes = [new THREE.BoxGeometry(12, 8, 12).translate(0, 4, 0)];
    for (let i = 0; i < 60; i++) {
        shapes.push(new THREE.BoxGeometry(1.5, random(0.1, 1), 1).rotateX(random(-0.7, 0.7)).rotateY(random(0, 3))
            .translate(random(-6, 6), random(0, 0.4), random(-6, 6)));
    }
    const positions = new Float32Array(shapes.flatMap((shape) => [...shape.toNonIndexed().attributes.position.array]));
    const scene = sceneOf(new VRC.Mesh({ positions })), walker = new VRC.Walker({ position: [0, 2, 0] });
    const steps = [], results = [], grounds = new Set();
    for (let i = 0, velocity; i < 3000; i++) {
        if (i % 40 === 0) velocity = [random(-4, 4), 0, random(-4, 4)];
        const input = { velocity, jumpSpeed: i % 170 ? 0 : 4, crouch: i % 500 > 400 };
        const { position, groundTriangle } = walker.step(scene, input, DT);
        steps.push(...velocity, input.jumpSpeed, input.crouch);
        results.push(new Float32Array([position.x, position.y, position.z]), walker.save());
        grounds.add(groundTriangle);
    }
    const bytes = (arrays) => Buffer.concat(arrays.map((array) => Buffer.from(array.buffer)));
    const input = bytes([new Uint32Array([positions.length / 9]), positions, new Float32Array(steps)]);
    assert.ok(execFileSync(process.env.VRC_NATIVE_WALK, { input }).equals(bytes(results)));
    assert.ok(grounds.size > 20);
});
