"""A digest of a function and of all the project's code that it can reach by name. Comments and layout don't count."""

import ast
import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

Name = tuple[str, str]  # a module, and a name at its top level
EVERYTHING, ON_IMPORT = "*", ""


def code_digest(function: Callable) -> str:
    package = function.__module__.partition(".")[0]
    reached: set[Name] = set()
    waiting = [(function.__module__, function.__qualname__.partition(".")[0])]
    while waiting:
        module, name = each = waiting.pop()
        if each not in reached and module.partition(".")[0] == package:
            reached.add(each)
            waiting += [(module, ON_IMPORT), *_names_used(module, name)]
    statements = (node for module, name in reached for node in _statements(module).get(name, ()))
    code = sorted(ast.unparse(node) for node in statements if not isinstance(node, ast.Import | ast.ImportFrom))
    return hashlib.sha256("\n".join(code).encode()).hexdigest()


@cache
def _statements(module: str) -> dict[str, list[ast.AST]]:
    """By the names that they bind. An import counts wherever it stands."""
    spec = find_spec(module)
    assert spec and spec.origin
    tree = ast.parse(Path(spec.origin).read_bytes())
    found: dict[str, list[ast.AST]] = defaultdict(list)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
            node.body[0] = ast.Pass()
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                found[alias.asname or alias.name].append(ast.ImportFrom(node.module, [alias], node.level))
    for node in tree.body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            found[node.name].append(node)
        elif not isinstance(node, ast.Import | ast.ImportFrom):
            bound = {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and type(each.ctx) is ast.Store}
            for name in bound if bound and isinstance(node, ast.Assign | ast.AnnAssign) else {ON_IMPORT}:
                found[name].append(node)
    return dict(found)


def _names_used(module: str, name: str) -> Iterator[Name]:
    statements = _statements(module)
    if name == EVERYTHING:
        yield from ((module, each) for each in statements)
    for statement in statements.get(name, ()):
        if isinstance(statement, ast.ImportFrom):
            whole = _imported_module(module, name)
            yield (whole, EVERYTHING) if whole else (statement.module or "", statement.names[0].name)
            continue
        owners = {node.value: node.attr for node in ast.walk(statement) if isinstance(node, ast.Attribute)}
        for node in ast.walk(statement):
            if isinstance(node, ast.Name) and node.id in statements:
                owner = _imported_module(module, node.id) if node in owners else None
                yield (owner, owners[node]) if owner else (module, node.id)


@cache
def _imported_module(module: str, name: str) -> str | None:
    """The module of the same project that this name stands for, if it does."""
    node = _statements(module)[name][0]
    if not (isinstance(node, ast.ImportFrom) and node.module and node.module.split(".")[0] == module.split(".")[0]):
        return None
    parent, whole = find_spec(node.module), f"{node.module}.{node.names[0].name}"
    return whole if parent and parent.submodule_search_locations and find_spec(whole) else None
