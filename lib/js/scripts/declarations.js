import { readFileSync } from 'node:fs';

/** Joins index.d.ts and the files that it leads to into one file, which exports only what index.d.ts does. */
export function joinDeclarations(folder) {
    const names = new Set(['index']);
    let joined = '';
    for (const name of names) {
        const text = readFileSync(`${folder}/${name}.d.ts`, 'utf8');
        for (const [, other] of text.matchAll(/from '\.\/(.*)\.js'/g)) names.add(other);
        joined += name === 'index'
            ? text.replace(/ from '.*'/g, '')
            : text.replace(/^(import .*|export {};)\n/gm, '').replace(/^export /gm, '');
    }
    return joined;
}
