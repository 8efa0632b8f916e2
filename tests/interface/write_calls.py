"""Writes the C code with which test_bad_arguments.c calls every function in the header.

usage: write_calls.py OUTPUT

Each call takes its arguments from valid_args.h. The test can corrupt every pointer and number in them.
"""

from __future__ import annotations

import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pycparser import CParser, c_ast

from project import CC, INCLUDE, LIBRARY_HEADERS, ROOT, declared_functions, run

# These say how long an array is, or are only handed back, so the library has to believe them.
TRUSTED = {"size", "count", "vertex_count", "position_stride", "user"}
TRUSTED_MEMBERS = {f"args.height_field_desc.{name}"
                   for name in ("columns", "rows", "column_stride", "row_stride")}
# These change no object, but take memory from one.
ALLOCATING = {"vrc_mesh_check_health", "vrc_floor_map_find_barriers"}
TYPE_WORDS = {"float": "real", "char": "string"}
# pycparser cannot read the system's headers. It only has to know which of their names are types.
SYSTEM_HEADERS = {"stdbool.h": "typedef int bool;", "stddef.h": "typedef int size_t;",
                  "stdint.h": "".join(f"typedef int int{n}_t, uint{n}_t;" for n in (8, 16, 32, 64))}


class Variable(NamedTuple):
    type: str
    name: str
    stars: int = 0
    is_const: bool = False  # The type at the end of the pointers is const.
    is_output: bool = False  # The outermost pointer points to something that is not const.
    is_array: bool = False


def parse(header: Path) -> list[c_ast.Node]:
    """The top-level declarations of a header and of all that it includes."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in SYSTEM_HEADERS.items():
            Path(folder, name).write_text(f"#pragma once\n{text}\n")
        code = run(CC, "-E", "-nostdinc", "-D__attribute__(x)=", "-I", folder, "-I", INCLUDE,
                   "-I", ROOT / "tests", header)
    return list(CParser().parse(code).ext)


def read_variable(declaration: c_ast.Node) -> Variable:
    """Reads a parameter, a struct member or a function's result."""
    node, pointers, is_array = declaration.type, [], False
    while isinstance(node, (c_ast.PtrDecl, c_ast.ArrayDecl)):
        is_array |= isinstance(node, c_ast.ArrayDecl)
        pointers += [node] if isinstance(node, c_ast.PtrDecl) else []
        node = node.type
    if isinstance(node, c_ast.FuncDecl):
        return Variable("callback", read_variable(node).name, stars=1, is_const=True)
    kind = " ".join(node.type.names) if isinstance(node.type, c_ast.IdentifierType) else node.type.name
    if kind in CALLBACK_TYPES:
        return Variable("callback", node.declname, stars=1, is_const=True)
    is_output = bool(pointers) and "const" not in pointers[0].type.quals
    return Variable(kind, node.declname, len(pointers), "const" in node.quals, is_output, is_array)


def read_parameters(function: c_ast.Node) -> list[Variable]:
    return [read_variable(parameter) for parameter in function.type.args.params if parameter.name]


def read_structs(declarations: list[c_ast.Node]) -> dict[str, list[Variable]]:
    types = [node.type.type if isinstance(node.type, c_ast.TypeDecl) else node.type for node in declarations]
    return {node.name: list(map(read_variable, node.decls))
            for node in types if isinstance(node, c_ast.Struct) and node.decls}


DECLARATIONS = parse(Path(__file__).with_name("valid_args.h"))
CALLBACK_TYPES: set[str] = set()
CALLBACK_TYPES |= {node.name for node in DECLARATIONS
                   if isinstance(node, c_ast.Typedef) and read_variable(node).type == "callback"}
STRUCTS = read_structs(DECLARATIONS)
VALID_ARGS = {member.name: member for member in STRUCTS["valid_args"]}


def type_word(variable: Variable) -> str:
    return TYPE_WORDS.get(variable.type, re.sub("^vrc_|_t$", "", variable.type))


def valid_value(function: str, parameter: Variable) -> Variable:
    noun, word = function.split("_")[1], type_word(parameter)
    starts = function.removeprefix("vrc_"), noun, word
    for name in [f"{start}_{parameter.name}" for start in starts] + [word]:
        if name in VALID_ARGS and (VALID_ARGS[name].type == parameter.type or parameter.type == "void"):
            return VALID_ARGS[name]
    sys.exit(f"valid_args.h has no value for the parameter {parameter.name} of {function}")


def corrupt(lvalue: str, variable: Variable) -> Iterator[str]:
    """Statements that offer a variable, or each of its members."""
    if variable.name in TRUSTED or lvalue in TRUSTED_MEMBERS:
        return
    if variable.is_array:
        for index in range(16) if variable.name == "m" else [0]:
            yield from corrupt(f"{lvalue}[{index}]", variable._replace(is_array=False))
    elif variable.stars:
        target = VALID_ARGS.get(type_word(variable))
        if target and target.type in STRUCTS and not target.stars:
            yield f"{lvalue} = &args.{target.name};"
            yield from corrupt(f"args.{target.name}", target)
        yield f"CORRUPT_POINTER({lvalue});"
    elif variable.type in STRUCTS:
        for member in STRUCTS[variable.type]:
            yield from corrupt(f"{lvalue}.{member.name}", member)
    else:
        yield f"CORRUPT_{'FLOAT' if variable.type == 'float' else 'INTEGER'}({lvalue});"


def argument(function: str, parameter: Variable) -> tuple[list[str], str]:
    """The statements that prepare an argument, and the expression to pass."""
    kind, name = parameter.type, parameter.name
    if name == "user" and kind == "void":
        return [], "NULL"
    if parameter.stars == 2 and parameter.is_output:
        return [f"{kind} *made = NOT_WRITTEN, **{name} = &made;", f"CORRUPT_POINTER({name});"], name
    is_written = parameter.is_output or (parameter.is_array and not parameter.is_const)
    if is_written and (kind in STRUCTS or not kind.startswith("vrc_")):
        kind, capacity = ("char", "SAVED_CAPACITY") if kind == "void" else (kind, "OUTPUT_CAPACITY")
        buffer = f"{kind} {name}_buffer[{capacity}], *{name} = {name}_buffer;"
        return [buffer, f"CORRUPT_POINTER({name});"], name
    value = valid_value(function, parameter)
    lvalue = f"args.{value.name}"
    if name in TRUSTED:
        return [], lvalue
    if parameter.stars == 2:  # An array that holds one object.
        const = "const " if parameter.is_const else ""
        item = lvalue if value.stars else f"&{lvalue}"
        array = f"{const}{kind} *{name}_array[] = {{{item}}}, **{name} = {name}_array;"
        return [array, f"CORRUPT_POINTER({name}_array[0]);", f"CORRUPT_POINTER({name});"], name
    if value.stars:
        return [f"CORRUPT_POINTER({lvalue});"], lvalue
    if not parameter.stars:
        return list(corrupt(lvalue, value)), lvalue
    pointer = f"const {kind} *{name} = {'' if value.is_array else '&'}{lvalue};"
    return [*corrupt(lvalue, value), pointer, f"CORRUPT_POINTER({name});"], name


def statements(result: Variable, function: str, parameters: list[Variable]) -> Iterator[str]:
    if function.endswith("_destroy"):
        yield f"{function}(NULL);"
        return
    takes_model = function == "vrc_world_from_model"  # It owns the model after a success.
    if takes_model:
        yield "vrc_model *own = NULL;"
        yield "vrc_model_load_memory(args.model_bytes, args.model_size, NULL, &own, NULL);"
        yield "args.model = own;"
    arguments = [argument(function, parameter) for parameter in parameters]
    for preparation, _ in arguments:
        yield from preparation
    notes = {"vrc_status": "NOTE_STATUS", "bool": "NOTE_ANSWER", "size_t": "NOTE_ANSWER"}
    note = "" if result.stars else notes.get(result.type, "")
    yield f"{note}({function}({', '.join(expression for _, expression in arguments)}));"
    for parameter in parameters:
        if parameter.stars == 2 and parameter.is_output:
            yield f"if (was_made(t, {parameter.name}, made)) {parameter.type}_destroy(made);"
    if takes_model:
        yield "if (t->status != VRC_OK) vrc_model_destroy(own);"


def changes_objects(parameters: list[Variable]) -> bool:
    return any(p.stars and not p.is_const and p.type.startswith("vrc_") and p.type not in STRUCTS
               for p in parameters)


def main() -> None:
    code, rows = [], {}
    names = declared_functions(LIBRARY_HEADERS)
    for node in DECLARATIONS:
        if isinstance(node.type, c_ast.FuncDecl) and node.name in names:
            name, header, parameters = node.name, Path(node.coord.file).name, read_parameters(node)
            lines = ["(void)t, (void)args;", *statements(read_variable(node.type), name, parameters)]
            body = "".join(f"    {line}\n" for line in lines)
            code.append(f"static void call_{name}(trial *t, valid_args args)\n{{\n{body}}}\n")
            may_allocate = changes_objects(parameters) or name in ALLOCATING
            rows[name] = f'{{"{name}", "{header}", call_{name}, {int(may_allocate)}}},\n'
    if missed := names - set(rows):
        sys.exit(f"these declarations were not understood: {missed}")
    code.append(f"static const public_function functions[] = {{\n{''.join(rows.values())}}};\n")
    Path(sys.argv[1]).write_text("\n".join(code), encoding="utf-8")


if __name__ == "__main__":
    main()
