// Our own level: a hall with a stair to a gallery, and two storeys of rooms behind it.
import { BoxGeometry, CylinderGeometry, Group, IcosahedronGeometry, Mesh, MeshStandardMaterial } from 'three';
import type { BufferGeometry, Object3D } from 'three';

type Range = readonly [number, number];

const STOREY = 3;
const paint = (color: number, opacity = 1) => new MeshStandardMaterial({ color, opacity, transparent: opacity < 1 });
const plaster = paint(0xf4efe6);
const stone = paint(0xcfc8bb);
const oak = paint(0xc99a5f);
const steel = paint(0x39424a);
const teal = paint(0x3f8a8c);
const clay = paint(0xc8643f);
const mustard = paint(0xe3b23c);
const leaves = paint(0x5f9a4a);
const glass = paint(0xa9d6e5, 0.18);

export const HOUSE_START = { position: { x: 0, y: 0, z: 7.2 }, yaw: 0 };

const house = new Group();

function add(material: MeshStandardMaterial, geometry: BufferGeometry, x: number, y: number, z: number): Mesh {
    const mesh = new Mesh(geometry, material);
    mesh.position.set(x, y, z);
    house.add(mesh);
    return mesh;
}

function box(material: MeshStandardMaterial, x: Range, y: Range, z: Range): Mesh {
    const size = ([from, to]: Range) => to - from;
    const middle = ([from, to]: Range) => (from + to) / 2;
    return add(material, new BoxGeometry(size(x), size(y), size(z)), middle(x), middle(y), middle(z));
}

/** A wall of one storey that runs along an axis. It has a door or a window in each opening, in rising order. */
function wall(
    material: MeshStandardMaterial,
    axis: 'x' | 'z',
    at: number,
    [from, to]: Range,
    floor: number,
    openings: (readonly ['door' | 'window', number, number])[],
): void {
    const piece = (finish: MeshStandardMaterial, along: Range, [low, high]: Range, half = 0.1) => {
        const across: Range = [at - half, at + half];
        return box(finish, axis === 'x' ? along : across, [floor + low, floor + high], axis === 'x' ? across : along);
    };
    for (const [kind, left, right] of openings) {
        const [sill, head] = kind === 'door' ? [0, 2.15] : [0.7, 2.5];
        piece(material, [from, left], [0, STOREY]);
        piece(material, [left, right], [head, STOREY]);
        for (const jamb of [left, right]) piece(steel, [jamb - 0.03, jamb + 0.03], [sill, head - 0.03], 0.12);
        piece(steel, [left - 0.03, right + 0.03], [head - 0.03, head + 0.03], 0.12);
        if (kind === 'door') {
            piece(oak, [left, right], [0, head], 0.02).userData.name = 'IfcDoor';
            piece(steel, [right - 0.25, right - 0.1], [1, 1.03], 0.06).userData.name = 'IfcDoor handle';
        } else {
            piece(material, [left, right], [0, sill]);
            piece(glass, [left, right], [sill, head], 0.01);
        }
        from = right;
    }
    piece(material, [from, to], [0, STOREY]);
}

function shell(): void {
    box(stone, [-6.5, 6.5], [-0.3, 0], [-7.5, 11]);
    for (const floor of [0, STOREY]) {
        const entrance = floor === 0 ? 'door' : 'window';
        wall(plaster, 'x', 8, [-5.1, 5.1], floor, [
            ['window', -4.4, -1.2],
            [entrance, -0.6, 0.6],
            ['window', 1.2, 4.4],
        ]);
        wall(plaster, 'x', -6, [-5.1, 5.1], floor, [
            ['window', -4, -1],
            ['window', 1, 4],
        ]);
        wall(plaster, 'z', -5, [-5.9, 7.9], floor, [
            ['window', -4.8, -2.2],
            ['window', 5.4, 7.4],
        ]);
        wall(plaster, 'z', 5, [-5.9, 7.9], floor, [
            ['window', -4.8, -2.2],
            ['window', 3.3, 7.4],
        ]);
        wall(floor === 0 ? teal : plaster, 'x', -1, [-4.9, 4.9], floor, [
            ['door', -2.8, -1.8],
            ['door', 1.8, 2.8],
        ]);
        wall(floor === 0 ? plaster : clay, 'z', 0, [-5.9, -1.1], floor, [['door', -3, -2]]);
    }
    box(plaster, [-5.4, 5.4], [6, 6.25], [-6.4, 0]);
    box(glass, [-5.1, 5.1], [6.2, 6.22], [0, 8.1]);
    for (let z = 0.7; z < 8.2; z += 0.8) box(oak, [-5.4, 5.4], [5.9, 6.19], [z - 0.07, z + 0.07]);
}

function galleryAndStair(): void {
    box(plaster, [-4.9, 4.9], [2.75, 2.96], [-5.9, 1]);
    box(oak, [-4.9, 4.9], [2.96, STOREY + 0.002], [-5.9, 1]);
    box(glass, [-3.5, 4.9], [STOREY, 4], [0.94, 0.96]);
    box(steel, [-3.5, 4.9], [4, 4.05], [0.92, 0.98]);
    for (let x = -3.5; x < 4.9; x += 1.67) box(steel, [x - 0.02, x + 0.02], [STOREY, 4], [0.93, 0.97]);
    const [steps, tread] = [16, 0.27];
    for (let i = 0; i < steps; i++) {
        const [top, z] = [STOREY * (1 - i / steps), 1 + i * tread];
        box(plaster, [-4.9, -3.55], [0, top - 0.05], [z, z + tread]);
        box(oak, [-4.9, -3.5], [top - 0.05, top], [z, z + tread + 0.02]);
        box(steel, [-3.57, -3.55], [top, top + 0.95], [z + 0.12, z + 0.14]);
    }
    const rail = add(steel, new BoxGeometry(0.05, 0.05, Math.hypot(STOREY, steps * tread)), -3.56, 2.54, 3.16);
    rail.rotation.x = Math.atan2(STOREY, steps * tread);
}

function table(x: number, floor: number, z: number, height: number): void {
    box(oak, [x - 0.7, x + 0.7], [floor + height - 0.05, floor + height], [z - 0.4, z + 0.4]);
    for (const leg of [x - 0.6, x + 0.6])
        box(steel, [leg - 0.02, leg + 0.02], [floor, floor + height - 0.05], [z - 0.3, z + 0.3]);
}

function sofa(material: MeshStandardMaterial, x: number, floor: number, z: number): void {
    box(material, [x - 0.9, x + 0.9], [floor, floor + 0.42], [z - 0.2, z + 0.45]);
    box(material, [x - 0.9, x + 0.9], [floor, floor + 0.85], [z - 0.45, z - 0.2]);
    for (const arm of [x - 1, x + 1])
        box(material, [arm - 0.1, arm + 0.1], [floor, floor + 0.62], [z - 0.45, z + 0.45]);
}

function tree(x: number, floor: number, z: number, height: number): void {
    add(oak, new CylinderGeometry(0.02 * height, 0.03 * height, 0.6 * height, 8), x, floor + 0.3 * height, z);
    add(leaves, new IcosahedronGeometry(0.27 * height, 1), x, floor + 0.75 * height, z);
}

function furnish(): void {
    box(paint(0xe9dfcb), [-1.7, 1.7], [0, 0.015], [0.9, 4]);
    sofa(clay, 0, 0, 1.2);
    table(0, 0, 2.7, 0.45);
    table(-2.5, 0, -4.6, 0.75);
    sofa(mustard, 2.5, 0, -5.3);
    sofa(teal, -2.5, STOREY, -5.3);
    table(2.5, STOREY, -4.6, 0.75);
    [mustard, plaster, clay].forEach((picture, i) => box(picture, [i - 1.35, i - 0.65], [1.2, 2.2], [-0.9, -0.87]));
    box(mustard, [-1, 1], [4.2, 5.3], [-0.9, -0.87]);
    for (const [x, floor, z] of [
        [-2.8, 0, 1.8],
        [4.2, 0, 1.8],
        [4.2, 0, 7.2],
        [4.3, STOREY, -0.4],
    ]) {
        add(plaster, new CylinderGeometry(0.28, 0.2, 0.5, 16), x, floor + 0.25, z);
        tree(x, floor, z, 1.8);
    }
    for (let i = 0; i < 14; i++)
        tree((12 + (i % 3) * 2) * Math.cos(i * 0.45), -0.1, (15 + (i % 2) * 3) * Math.sin(i * 0.45), 5 + (i % 4));
    box(paint(0x8fae6b), [-200, 200], [-0.4, -0.1], [-200, 200]);
}

export function buildHouse(): Object3D {
    house.clear();
    shell();
    galleryAndStair();
    furnish();
    return house;
}
