// A user's program, which package.test.js checks against the installed declarations.
import * as THREE from 'three';
import { Capsule } from 'three/addons/math/Capsule.js';
import * as VRC from 'vrcollide';

await VRC.init();
const scene = new VRC.Scene(), object = new THREE.Mesh(new THREE.BoxGeometry()), vector = new THREE.Vector3();
const instance: VRC.Instance = scene.add(new VRC.Mesh(object.geometry), { transform: object.matrixWorld });
scene.add(VRC.Mesh.merge([object, { geometry: { positions: new Float32Array(9) } }]));
const hit = scene.castRay(new THREE.Raycaster(), { ignore: instance }) ?? scene.sweepCapsule(new Capsule(), vector);
if (hit) vector.copy(hit.position);
scene.bounds(new THREE.Box3()).getSize(vector);
vector.copy(new VRC.Walker({ position: [0, 1, 0] }).step(scene, { velocity: vector }, 1 / 60).eye);

// @ts-expect-error A ray can miss.
vector.copy(scene.castRay(new THREE.Ray()).position);
// @ts-expect-error A three.js mesh is not one of ours.
scene.add(object);
