// Turns the enums of src/layout.ts and the package's version into C static assertions.

function assertion(name, member, value) {
    if (name === 'VRC') return `VRC_${member} == ${value}`;
    return member === 'sizeof' ? `sizeof(${name}) == ${value}` : `offsetof(${name}, ${member}) == ${value}`;
}

export function layoutCheck(layout, version) {
    const lines = Object.entries(layout).flatMap(([name, members]) => Object.entries(members)
        .filter(([, value]) => typeof value === 'number')
        .map(([member, value]) => `_Static_assert(${assertion(name, member, value)}, "see src/layout.ts");`));
    const [major, minor, patch] = version.match(/\d+/g);
    lines.push(`_Static_assert(VRC_VERSION_MAJOR == ${major} && VRC_VERSION_MINOR == ${minor} && `
        + `VRC_VERSION_PATCH == ${patch}, "package.json must have the version of core.h");`);
    return ['#include <vrcollide/vrcollide.h>', ...lines, ''].join('\n');
}
