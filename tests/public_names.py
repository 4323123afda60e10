"""What Python programs may rely on. At a release, run `python -m tests.public_names` to add it to the promise."""

import ast
import inspect
import json
from importlib import import_module
from pathlib import Path

PROMISED = Path(__file__).with_name("public_names.json")
PACKAGES = ("api", "archive", "domain", "exchange", "projections")


def modules(root):
    files = (file for package in PACKAGES for file in sorted((root / package).rglob("*.py")))
    return {".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): file for file in files}


def is_public(module):
    return module in ("api.cli", "api.wiring") or module.startswith("domain.")


def parameters(thing):
    """Their names in order; a `*` stands before those that are given by name alone."""
    try:
        found = inspect.signature(thing).parameters.values() if callable(thing) else ()
    except ValueError:
        return []
    named = (each for each in found if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD))
    return ["*" * (each.kind == each.KEYWORD_ONLY) + each.name for each in named]


def defined(body, *, fields):
    for node in body:
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
                yield name, node
            case ast.AnnAssign(target=ast.Name(id=name)) if fields:
                yield name, node


def offered(module, file):
    """Each name that a module defines, and each member of its classes, with its parameters; and a tuple's fields."""
    loaded, names = import_module(module), {}
    for name, node in defined(ast.parse(file.read_bytes()).body, fields=True):
        if not name.startswith("_"):
            thing = getattr(loaded, name)
            names[name] = parameters(thing) if isinstance(node, ast.FunctionDef | ast.ClassDef) else []
            for member, _ in defined(node.body, fields=False) if isinstance(node, ast.ClassDef) else ():
                if not member.startswith("_"):
                    names[f"{name}.{member}"] = parameters(getattr(thing, member))
            if isinstance(node, ast.ClassDef) and hasattr(thing, "_fields"):
                names[f"{name}._fields"] = thing._fields
    return {name: " ".join(taken) for name, taken in names.items()}


if __name__ == "__main__":
    promised = json.loads(PROMISED.read_text("utf-8")) if PROMISED.exists() else {}
    for module, file in modules(Path.cwd()).items():
        promised[module] = promised.get(module, {}) | (offered(module, file) if is_public(module) else {})
    lines = (f"{json.dumps(module)}: {json.dumps(names)}" for module, names in sorted(promised.items()))
    PROMISED.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
