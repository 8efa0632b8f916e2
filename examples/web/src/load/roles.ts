// What a node's name says about it.
import type { Object3D } from 'three';

/** A door is drawn and is not solid. A volume, such as an IFC space, is neither. The ground covers a foundation. */
export type Role = 'solid' | 'door' | 'volume' | 'foundation' | 'ground';

function* namesOf(node: Object3D | null): Generator<string> {
    // GLTFLoader alters a node's name, and keeps the file's in userData.
    for (; node; node = node.parent) yield String(node.userData.name ?? node.name);
}

export function roleOf(node: Object3D): Role {
    const names = [...namesOf(node)];
    // A space may be the parent of its furniture, so only the nearest IFC type counts.
    const element = names.find((name) => /^Ifc[A-Z]/.test(name)) ?? '';
    if (
        /^Ifc(Space|SpatialZone|ExternalSpatialElement|Opening(Element|StandardCase)|VirtualElement)(?![A-Za-z])/.test(
            element,
        )
    )
        return 'volume';
    // Some programs export the door of a curtain wall as one of its panels.
    if (names.some((name) => /^IfcDoor/i.test(name)) || /^IfcPlate.*(Door|[^a-zA-Z]door)/.test(element)) return 'door';
    return /^Ifc(Footing|Pile)/.test(element) ? 'foundation' : 'solid';
}
