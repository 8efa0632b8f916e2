// Turns the enums of src/layout.ts into C static assertions.

function assertion(name, member, value) {
    if (name === 'VRC') return `VRC_${member} == ${value}`;
    return member === 'sizeof' ? `sizeof(${name}) == ${value}` : `offsetof(${name}, ${member}) == ${value}`;
}

export function layoutCheck(layout) {
    const lines = Object.entries(layout).flatMap(([name, members]) => Object.entries(members)
        .filter(([, value]) => typeof value === 'number')
        .map(([member, value]) => `_Static_assert(${assertion(name, member, value)}, "see src/layout.ts");`));
    return ['#include <vrcollide/vrcollide.h>', ...lines, ''].join('\n');
}
