"""A tool that regenerates the walkthrough's house and textures. It needs Pillow and the built library."""

from __future__ import annotations

import argparse
import io
import sys
from pathlib import Path

import furniture
import garden
import joinery
import layout
import materials
import occlusion
import textures
import xfile
from house import house
from model import Model

sys.path.append(str(Path(__file__).resolve().parents[2] / "rally"))
from skeleton_kit.output_file import save  # noqa: E402

BOXED = (furniture.table, furniture.chair, furniture.sofa, furniture.armchair, furniture.bed,
         furniture.bookcase,
         furniture.cupboard, furniture.fireplace, furniture.lamp, garden.plant, garden.fence, joinery.door)
EXACT = garden.grounds, garden.lift, garden.roundabout
DECORATION = furniture.rug, furniture.painting, furniture.pendant, garden.bush


def _box_around(model: Model) -> Model:
    box = Model()
    box.box(materials.PAINT,
            *((min(axis), max(axis)) for axis in zip(*(v.position for v in model.vertices()))))
    return box


def _models(library: Path) -> dict[str, tuple[Model, Model | None]]:
    """What to draw and what to collide with, by name."""
    models: dict[str, tuple[Model, Model | None]] = {"tree": (garden.tree(), garden.trunk())}
    for make in *BOXED, *EXACT, *DECORATION:
        drawn = make()
        solid = _box_around(drawn) if make in BOXED else drawn if make in EXACT else None
        models[make.__name__] = drawn, solid

    building, blockers = house(), Model()
    blockers.include(building.solid)
    for placed in layout.objects():
        if placed.model not in ("house", "lift", "rug", "painting", "pendant") and placed.scale == 1:
            blockers.include(models[placed.model][0], placed.at, placed.yaw)
    occlusion.bake(building.drawn, blockers, library)
    return {"house": (building.drawn, building.solid), **models}


def _save_model(path: Path, model: Model) -> None:
    save(path, xfile.encode(model), "a .x file", rb"\Axof ")


def _save_texture(path: Path) -> None:
    picture = io.BytesIO()
    textures.paint(path.name).save(picture, "PNG" if path.suffix == ".png" else "JPEG", quality=82,
                                   optimize=True)
    save(path, picture.getvalue(), "a picture", rb"\A(\x89PNG|\xff\xd8\xff)")


def _write_house(folder: Path, library: Path) -> None:
    lines = ["# Written by examples/tools/house/make_house.py.", "world 1", ""]
    for name, (drawn, solid) in _models(library).items():
        _save_model(folder / f"{name}.x", drawn)
        collision = "" if solid else "  collision none"
        if solid and solid is not drawn:
            _save_model(folder / f"{name}_collision.x", solid)
            collision = f"  collision {name}_collision.x"
        lines.append(f"model {name}  {name}.x{collision}")
    world = "\n".join([*lines, "", *layout.statements(), ""])
    save(folder / "house.world", world.encode(), "a world that this tool wrote", rb"\A# Written by ")
    _save_model(folder / "aeroplane.x", garden.aeroplane())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="such as build/lib/libvrcollide.so")
    parser.add_argument("--into", type=Path, default=Path(__file__).resolve().parents[2] / "walkthrough",
                        help="the data folder")
    arguments = parser.parse_args()
    folder = arguments.into / "house"
    try:
        (folder / "textures").mkdir(parents=True, exist_ok=True)
        for name in textures.PAINTERS:
            _save_texture(folder / "textures" / name)
        _write_house(folder, arguments.library)
    except OSError as error:
        sys.exit(f"make_house.py: {error}")


if __name__ == "__main__":
    main()
