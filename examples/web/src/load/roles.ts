// What a node's name says about it.
import type { Material, Mesh, Object3D } from 'three';

/** A door is drawn and is not solid. A volume, such as an IFC space, is neither. The ground covers a foundation. */
export type Role = 'solid' | 'door' | 'volume' | 'foundation' | 'ground';

const VOLUME = /^Ifc(Space|SpatialZone|ExternalSpatialElement|Opening(Element|StandardCase)|VirtualElement)(?![a-z])/i;

function* namesOf(node: Object3D | null): Generator<string> {
    // GLTFLoader alters a node's name, and keeps the file's in userData.
    for (; node; node = node.parent) yield String(node.userData.name ?? node.name);
}

/** "door" is in "Front door" and "FrontDoor2", but not in "outdoor floor". */
function hasWord(name: string, word: string): boolean {
    const starts = [...name.matchAll(/(?<![a-zA-Z])|(?<=[a-z])(?=[A-Z])/g)];
    return word !== '' && starts.some(({ index }) => name.slice(index).toLowerCase().startsWith(word.toLowerCase()));
}

export function roleOf(mesh: Mesh, doorWord: string): Role {
    const names = [...namesOf(mesh)];
    // A space may be the parent of its furniture, so only the nearest IFC type counts.
    const element = names.find((name) => /^Ifc[A-Z]/.test(name)) ?? '';
    if (VOLUME.test(element)) return 'volume';
    const isDoor =
        names.some((name) => /^IfcDoor/i.test(name)) ||
        [...names, (mesh.material as Material).name].some((name) => hasWord(name, doorWord)) ||
        (element.startsWith('IfcPlate') && hasWord(element, 'door')); // A panel of a curtain wall.
    if (isDoor) return 'door';
    return /^Ifc(Footing|Pile)/.test(element) ? 'foundation' : 'solid';
}
