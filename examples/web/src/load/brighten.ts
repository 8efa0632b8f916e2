// Many exported buildings have dark grey walls. A gamma curve on their colours makes the rooms readable.
import type { TypedArray } from 'three';
import type { Part } from './parts';
import type { Survey } from './survey';

/** The linear brightness that the model's typical surface is raised to. */
const TARGET = 0.55;
const MIN_GAMMA = 0.35;

const colorsOf = (part: Part) => part.geometry.attributes.color.array;
const brightnessAt = (colors: TypedArray, i: number) => Math.max(colors[i], colors[i + 1], colors[i + 2]) / 65535;

/** The median by area. */
function typicalBrightness(survey: Survey): number {
    const areas = new Float64Array(256);
    survey.forEachTriangle((triangle, part) => {
        if (!part.surface.transparent) areas[Math.round(255 * brightnessAt(colorsOf(part), 0))] += triangle.getArea();
    });
    let rest = areas.reduce((sum, area) => sum + area) / 2;
    return areas.findIndex((area) => (rest -= area) <= 0) / 255;
}

/** It keeps each colour's hue and saturation, and leaves a bright model as it is. */
export function brighten(parts: Part[], survey: Survey): void {
    const typical = typicalBrightness(survey);
    if (typical >= TARGET) return;
    const gamma = Math.max(MIN_GAMMA, Math.log(TARGET) / Math.log(typical));
    for (const colors of parts.map(colorsOf)) {
        for (let i = 0; i < colors.length; i += 4) {
            const gain = Math.max(brightnessAt(colors, i), 1e-3) ** (gamma - 1);
            for (let channel = i; channel < i + 3; channel++) colors[channel] *= gain;
        }
    }
}
